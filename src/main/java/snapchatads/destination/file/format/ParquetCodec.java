package snapchatads.destination.file.format;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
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
import snapchatads.row.StreamColumn;

/** Parquet files, through the library's column writers and readers, which need no row objects. */
final class ParquetCodec implements FileCodec {
  private static final long ROW_GROUP_BYTES = 24 << 20;
  private static final int ROWS_BETWEEN_SIZE_CHECKS = 100;

  /** Each of a hundred columns holds a page and a dictionary, at several times this in the heap. */
  private static final int PAGE_BYTES = 128 << 10;

  private final String stream;
  private final ParquetColumn[] columns;
  private final MessageType schema;

  ParquetCodec(String stream, List<StreamColumn> columns) {
    this.stream = stream;
    this.columns = columns.stream().map(ParquetColumn::of).toArray(ParquetColumn[]::new);
    this.schema =
        new MessageType("row", List.of(this.columns).stream().map(ParquetColumn::field).toList());
  }

  @Override
  public void fit(@Nullable Object[] row) {
    for (int i = 0; i < row.length; i++) {
      Object value = row[i];
      if (value != null && !(value instanceof Long) && (row[i] = columns[i].fit(value)) == null) {
        throw new DestinationException(
            "A number in %s of %s is too large for Parquet. Deselect the column, or load into CSV."
                .formatted(columns[i].name(), stream),
            null);
      }
    }
  }

  @Override
  public void write(Path file, LineSource lines) throws IOException {
    ParquetProperties properties =
        ParquetProperties.builder()
            .withPageSize(PAGE_BYTES)
            .withDictionaryPageSize(PAGE_BYTES)
            .withSizeStatisticsEnabled(false)
            .build();
    try (ParquetFileWriter out =
        new ParquetFileWriter(
            new LocalOutputFile(file),
            schema,
            ParquetFileWriter.Mode.OVERWRITE,
            ROW_GROUP_BYTES,
            0,
            null,
            properties)) {
      out.start();
      for (byte[] line = lines.next(); line != null; ) {
        line = writeRowGroup(line, lines, properties, out);
      }
      out.end(Map.of());
    }
  }

  /** Gives the first line of the next row group. */
  private byte @Nullable [] writeRowGroup(
      byte[] first, LineSource lines, ParquetProperties properties, ParquetFileWriter out)
      throws IOException {
    try (ColumnChunkPageWriteStore pages =
            ColumnChunkPageWriteStore.builder()
                .withCompressorProvider(column -> new GzipPages())
                .withSchema(schema)
                .withAllocator(properties.getAllocator())
                .build();
        ColumnWriteStore store = properties.newColumnWriteStore(schema, pages)) {
      ColumnWriter[] writers =
          schema.getColumns().stream().map(store::getColumnWriter).toArray(ColumnWriter[]::new);
      long rows = 0;
      byte[] line = first;
      do {
        for (int i = 0, start = 0; i < writers.length; i++) {
          int end = CsvLine.cellEnd(line, start);
          columns[i].write(line, start, end, writers[i]);
          start = end + 1;
        }
        store.endRecord();
        rows++;
        line = lines.next();
      } while (line != null
          && (rows % ROWS_BETWEEN_SIZE_CHECKS != 0 || store.getBufferedSize() < ROW_GROUP_BYTES));
      out.startBlock(rows);
      store.flush();
      pages.flushToFileWriter(out);
      out.endBlock();
      return line;
    }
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
    private final CsvLine line = new CsvLine();
    private ColumnReader[] readers = {};
    private long rowsLeft;

    ParquetLineReader(ParquetFileReader in) {
      this.in = in;
    }

    @Override
    public byte @Nullable [] next() throws IOException {
      if (rowsLeft == 0 && !openRowGroup()) {
        return null;
      }
      rowsLeft--;
      @Nullable Object[] row = new Object[readers.length];
      for (int i = 0; i < row.length; i++) {
        row[i] = columns[i].read(readers[i]);
        readers[i].consume();
      }
      return line.of(row);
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
