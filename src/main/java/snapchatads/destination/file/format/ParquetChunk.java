package snapchatads.destination.file.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.schema.MessageType;
import snapchatads.row.DataType;

/**
 * One column of a row group: a dictionary, and one page. The library's own column writer would hash
 * and compare every value again, and take about twice as long.
 */
final class ParquetChunk {
  static final int MOST_ROWS = Character.MAX_VALUE;
  static final ParquetProperties PLAIN_VALUES =
      ParquetProperties.builder()
          .withDictionaryEncoding(false)
          .withSizeStatisticsEnabled(false)
          .build();

  private static final char NULL = 0;

  private final ParquetColumn column;
  private final int place;
  private final DistinctCells distinct = new DistinctCells();
  private char[] cells = {};
  private int rows;

  ParquetChunk(ParquetColumn column, int place) {
    this.column = column;
    this.place = place;
  }

  /** Takes its cell of each {@link CsvLine}, given where their cells start. */
  void add(byte[][] lines, int[][] starts) {
    if (rows + lines.length > cells.length) {
      cells = Arrays.copyOf(cells, Math.min(MOST_ROWS, 2 * rows + lines.length));
    }
    for (int i = 0; i < lines.length; i++) {
      int start = starts[i][place];
      int end = starts[i][place + 1] - 1;
      cells[rows++] = start == end ? NULL : distinct.numberOf(lines[i], start, end);
    }
  }

  long bytesInHeap() {
    return 2L * cells.length + distinct.bytesInHeap();
  }

  /** Encoded and compressed. */
  ColumnChunkPageWriteStore pages() {
    MessageType alone = ParquetColumn.schema(List.of(column));
    ColumnChunkPageWriteStore pages =
        ColumnChunkPageWriteStore.builder()
            .withCompressorProvider(unused -> new GzipPages())
            .withSchema(alone)
            .withAllocator(PLAIN_VALUES.getAllocator())
            .build();
    try {
      writePages(alone.getColumns().get(0), pages.getPageWriter(alone.getColumns().get(0)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pages;
  }

  private void writePages(ColumnDescriptor type, PageWriter out) throws IOException {
    Statistics<?> statistics = Statistics.createStats(type.getPrimitiveType());
    ValuesWriter present = PLAIN_VALUES.newDefinitionLevelWriter(type);
    ValuesWriter values = PLAIN_VALUES.newValuesWriter(type);
    // Parquet has no dictionary of flags.
    boolean plain =
        column.type() == DataType.BOOLEAN || distinct.count() == 0 || distinct.count() > rows / 2;
    int bits = BytesUtils.getWidthFromMaxInt(Math.max(1, distinct.count() - 1));
    RunLengthBitPackingHybridEncoder numbers =
        new RunLengthBitPackingHybridEncoder(bits, 64, 2 * MOST_ROWS, PLAIN_VALUES.getAllocator());
    for (int row = 0; row < rows; row++) {
      present.writeInteger(cells[row] == NULL ? 0 : 1);
      if (cells[row] == NULL) {
        statistics.incrementNumNulls();
      } else if (plain) {
        column.write(distinct.text(cells[row]), values, statistics);
      } else {
        numbers.writeInt(cells[row] - 1);
      }
    }
    if (!plain) {
      for (int number = 1; number <= distinct.count(); number++) {
        column.write(distinct.text(number), values, statistics);
      }
      out.writeDictionaryPage(
          new DictionaryPage(values.getBytes(), distinct.count(), Encoding.PLAIN));
    }
    BytesInput data =
        plain
            ? values.getBytes()
            : BytesInput.concat(BytesInput.from(new byte[] {(byte) bits}), numbers.toBytes());
    out.writePage(
        BytesInput.concat(present.getBytes(), data),
        rows,
        rows,
        statistics,
        Encoding.RLE,
        Encoding.RLE,
        plain ? Encoding.PLAIN : Encoding.RLE_DICTIONARY);
  }
}
