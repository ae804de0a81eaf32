package snapchatads.destination.file.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.DestinationException;
import snapchatads.row.DataType;
import snapchatads.row.LineEncoder;
import snapchatads.row.StreamColumn;

/**
 * Parquet files, through the library's page writers and column readers, which need no row objects.
 */
final class ParquetCodec implements FileCodec {
  private static final long ROW_GROUP_BYTES = 24 << 20;

  private static final int BATCH_ROWS = 500;

  private record EncodedRowGroup(int rows, List<ColumnChunkPageWriteStore> columns) {}

  private final String stream;
  private final List<ParquetColumn> columns;

  ParquetCodec(String stream, List<StreamColumn> columns) {
    this.stream = stream;
    this.columns = columns.stream().map(ParquetColumn::of).toList();
  }

  @Override
  public void fit(@Nullable Object[] row) {
    for (int i = 0; i < row.length; i++) {
      Object value = row[i];
      if (value != null
          && !(value instanceof Long)
          && (row[i] = columns.get(i).fit(value)) == null) {
        throw new DestinationException(
            "A number in %s of %s is too large for Parquet. Deselect the column, or load into CSV."
                .formatted(columns.get(i).name(), stream),
            null);
      }
    }
  }

  @Override
  public boolean isTooNarrowFor(StreamColumn column) {
    int needed = ParquetColumn.of(column).scale();
    return column.type() == DataType.DECIMAL
        && columns.stream()
            .anyMatch(own -> own.name().equals(column.name()) && own.scale() < needed);
  }

  @Override
  public void write(Path file, LineSource lines) throws IOException {
    try (ParquetFileWriter out =
        new ParquetFileWriter(
            new LocalOutputFile(file),
            ParquetColumn.schema(columns),
            ParquetFileWriter.Mode.OVERWRITE,
            ROW_GROUP_BYTES,
            0,
            null,
            ParquetChunk.PLAIN_VALUES)) {
      out.start();
      for (EncodedRowGroup group = encode(lines); group.rows > 0; group = encode(lines)) {
        out.startBlock(group.rows);
        for (ColumnChunkPageWriteStore pages : group.columns) {
          pages.flushToFileWriter(out);
        }
        out.endBlock();
      }
      out.end(Map.of());
    }
  }

  /** Columns share nothing, so all processors can encode them. */
  private EncodedRowGroup encode(LineSource lines) throws IOException {
    List<ParquetChunk> chunks =
        IntStream.range(0, columns.size())
            .mapToObj(i -> new ParquetChunk(columns.get(i), i))
            .toList();
    int rows = 0;
    for (boolean more = true; more; ) {
      byte[][] batch = lines.nextBatch(ParquetChunk.MOST_ROWS - rows);
      int[][] starts =
          Arrays.stream(batch)
              .parallel()
              .map(line -> CsvLine.starts(line, chunks.size()))
              .toArray(int[][]::new);
      chunks.parallelStream().forEach(chunk -> chunk.add(batch, starts));
      rows += batch.length;
      more =
          batch.length > 0
              && chunks.stream().mapToLong(ParquetChunk::bytesInHeap).sum() < ROW_GROUP_BYTES;
    }
    return new EncodedRowGroup(
        rows, rows == 0 ? List.of() : chunks.parallelStream().map(ParquetChunk::pages).toList());
  }

  @Override
  public LineSource read(Path file) throws IOException {
    ParquetReadOptions options =
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .withCodecFactory(new GzipPages())
            .withPageChecksumVerification(true)
            .build();
    return new ParquetLineReader(ParquetFileReader.open(new LocalInputFile(file), options));
  }

  private final class ParquetLineReader implements LineSource {
    private final ParquetFileReader in;
    private final LineEncoder line;
    private ColumnReader[] readers = {};
    private long rowsLeft;
    private Iterator<@Nullable Object[]> batch = Collections.emptyIterator();

    ParquetLineReader(ParquetFileReader in) {
      this.in = in;
      line = CsvLine.encoder(in.getFileMetaData().getSchema().getFieldCount());
    }

    @Override
    public byte @Nullable [] next() throws IOException {
      if (!batch.hasNext() && (rowsLeft > 0 || openRowGroup())) {
        @Nullable Object[][] rows =
            new Object[(int) Math.min(rowsLeft, BATCH_ROWS)][readers.length];
        IntStream.range(0, readers.length).parallel().forEach(column -> read(column, rows));
        rowsLeft -= rows.length;
        batch = Arrays.asList(rows).iterator();
      }
      return batch.hasNext() ? line.encode(batch.next()).toBytes() : null;
    }

    private void read(int index, @Nullable Object[][] rows) {
      ParquetColumn column = columns.get(index);
      for (@Nullable Object[] row : rows) {
        row[index] = column.read(readers[index]);
        readers[index].consume();
      }
    }

    private boolean openRowGroup() throws IOException {
      PageReadStore pages = in.readNextRowGroup();
      if (pages == null) {
        return false;
      }
      FileMetaData about = in.getFileMetaData();
      MessageType own = about.getSchema();
      ColumnReadStore store =
          new ColumnReadStoreImpl(
              pages, new DummyRecordConverter(own).getRootConverter(), own, about.getCreatedBy());
      readers = own.getColumns().stream().map(store::getColumnReader).toArray(ColumnReader[]::new);
      rowsLeft = pages.getRowCount();
      return true;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
