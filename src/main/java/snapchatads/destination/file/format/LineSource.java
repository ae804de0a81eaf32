package snapchatads.destination.file.format;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows, one after another, each as a {@link CsvLine}. */
public interface LineSource extends Closeable {
  int BATCH_BYTES = 512 << 10;

  /** Null after the last. */
  byte @Nullable [] next() throws IOException;

  /** Up to so many, and as many as a processor's cache holds. None after the last. */
  default byte[][] nextBatch(int most) throws IOException {
    List<byte[]> batch = new ArrayList<>();
    byte[] line;
    for (int bytes = 0; bytes < BATCH_BYTES && batch.size() < most && (line = next()) != null; ) {
      batch.add(line);
      bytes += line.length + 1;
    }
    return batch.toArray(byte[][]::new);
  }

  @Override
  default void close() throws IOException {}
}
