package snapchatads.destination.file.format;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import snapchatads.row.StreamColumn;

/** Reads and writes the files of one stream. Thread-safe. */
public interface FileCodec {
  /** Changes a row to what a file would give back, or refuses one that a file cannot hold. */
  default void fit(@Nullable Object[] row) {}

  /** Whether the files keep fewer decimal places than the source now gives in this column. */
  default boolean isTooNarrowFor(StreamColumn column) {
    return false;
  }

  /** With the columns that the file has, which are the first of the stream's. */
  LineSource read(Path file) throws IOException;

  void write(Path file, LineSource lines) throws IOException;
}
