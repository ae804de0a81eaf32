package snapchatads.destination.file.format;

import java.util.List;
import java.util.Locale;
import snapchatads.row.StreamColumn;

/** The kinds of files that a folder can hold. */
public enum FileFormat {
  CSV,
  PARQUET;

  public static FileFormat of(String extension) {
    return valueOf(extension.toUpperCase(Locale.ROOT));
  }

  public String extension() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether a stream is a folder of files, in which a series has one for each month. */
  public boolean isPartitioned() {
    return this == PARQUET;
  }

  public FileCodec codec(String stream, List<StreamColumn> columns) {
    return this == CSV ? new CsvCodec(columns) : new ParquetCodec(stream, columns);
  }
}
