package snapchatads.destination.file.format;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Rows, one after another, each as a {@link CsvLine}. */
public interface LineSource extends Closeable {
  /** Null after the last. */
  byte @Nullable [] next() throws IOException;

  @Override
  default void close() throws IOException {}
}
