package snapchatads.destination.file.format;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputDecompressor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Packs Parquet's pages with the JDK's gzip. The library's own codecs all need Hadoop. */
final class GzipPages
    implements CompressionCodecFactory, BytesInputCompressor, BytesInputDecompressor {
  private static final int BUFFER_BYTES = 8 * 1024;

  @Override
  public BytesInputCompressor getCompressor(CompressionCodecName name) {
    return this;
  }

  @Override
  public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
    return this;
  }

  @Override
  public CompressionCodecName getCodecName() {
    return CompressionCodecName.GZIP;
  }

  @Override
  public BytesInput compress(BytesInput page) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new FastGzip(packed)) {
      page.writeAllTo(out);
    }
    return BytesInput.from(packed.toByteArray());
  }

  @Override
  public BytesInput decompress(BytesInput packed, int size) throws IOException {
    try (InputStream in = new GZIPInputStream(packed.toInputStream(), BUFFER_BYTES)) {
      return BytesInput.from(in.readAllBytes());
    }
  }

  @Override
  public void decompress(ByteBuffer packed, int packedSize, ByteBuffer page, int size) {
    throw new UnsupportedOperationException("Only called for pages outside the heap");
  }

  @Override
  public void release() {}

  private static final class FastGzip extends GZIPOutputStream {
    FastGzip(OutputStream out) throws IOException {
      super(out, BUFFER_BYTES);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }
}
