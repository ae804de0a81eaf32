package snapchatads.destination.file.format;

import java.io.IOException;
import java.util.List;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;

/** A row group in the making. Its columns share nothing, so all processors can encode them. */
final class ParquetRowGroup {
  private final List<ChunkWriter> chunks;
  private long rows;

  private record ChunkWriter(
      int index,
      ParquetColumn column,
      ColumnChunkPageWriteStore pages,
      ColumnWriteStore store,
      ColumnWriter out) {}

  ParquetRowGroup(List<ParquetColumn> columns, ParquetProperties properties) {
    ChunkWriter[] writers = new ChunkWriter[columns.size()];
    for (int i = 0; i < writers.length; i++) {
      MessageType alone = ParquetColumn.schema(columns.subList(i, i + 1));
      ColumnChunkPageWriteStore pages =
          ColumnChunkPageWriteStore.builder()
              .withCompressorProvider(column -> new GzipPages())
              .withSchema(alone)
              .withAllocator(properties.getAllocator())
              .build();
      ColumnWriteStore store = properties.newColumnWriteStore(alone, pages);
      ColumnWriter out = store.getColumnWriter(alone.getColumns().get(0));
      writers[i] = new ChunkWriter(i, columns.get(i), pages, store, out);
    }
    chunks = List.of(writers);
  }

  void add(List<byte[]> batch) {
    byte[][] lines = batch.toArray(byte[][]::new);
    int[][] starts =
        batch.parallelStream()
            .map(line -> CsvLine.starts(line, chunks.size()))
            .toArray(int[][]::new);
    chunks.parallelStream().forEach(chunk -> add(chunk, lines, starts));
    rows += lines.length;
  }

  private static void add(ChunkWriter chunk, byte[][] lines, int[][] starts) {
    for (int row = 0; row < lines.length; row++) {
      chunk.column.write(
          lines[row], starts[row][chunk.index], starts[row][chunk.index + 1] - 1, chunk.out);
      chunk.store.endRecord();
    }
  }

  long bytes() {
    return chunks.stream().mapToLong(chunk -> chunk.store.getBufferedSize()).sum();
  }

  void writeTo(ParquetFileWriter out) throws IOException {
    chunks.parallelStream().forEach(chunk -> chunk.store.flush());
    out.startBlock(rows);
    for (ChunkWriter chunk : chunks) {
      chunk.pages.flushToFileWriter(out);
    }
    out.endBlock();
  }
}
