package snapchatads.testkit.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import snapchatads.testkit.Tap;

/** A CSV or Parquet destination in a temporary folder, read by DuckDB. */
public final class LoadedFolder implements LoadedRows {
  private final Path parent;
  private final String format;

  /** The format is csv or parquet. */
  public LoadedFolder(String format) {
    this.format = format;
    try {
      parent = Files.createTempDirectory("tap-load");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path path() {
    return parent.resolve("snap");
  }

  public Path manifest() {
    return path().resolve(".tap-snapchat-ads/manifest.json");
  }

  /** The file of a stream that is no series. */
  public Path file(String stream) {
    return path().resolve(stream + (isCsv() ? ".csv" : "/all.parquet"));
  }

  /** Every file, hidden ones too, by its path inside the folder. */
  public List<String> fileNames() {
    try (Stream<Path> files = Files.walk(path())) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> path().relativize(file).toString())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Tap configure(Tap tap) {
    return tap.options("--into", path().toString(), "--format", format);
  }

  /** The stream as a table in DuckDB's SQL. */
  public String table(String stream) {
    Path place = path().resolve(stored(stream).path("stem").asText(stream));
    return isCsv()
        ? "read_csv(%s, header = true, delim = ',', quote = '\"', escape = '\"', all_varchar = true, allow_quoted_nulls = false)"
            .formatted(DuckDb.literal(place + ".csv"))
        : "read_parquet(%s)".formatted(DuckDb.literal(place + "/*.parquet"));
  }

  @Override
  public List<Map<String, Object>> rows(String stream) {
    String stem = stored(stream).path("stem").asText(stream);
    if (!Files.exists(path())
        || fileNames().stream()
            .noneMatch(name -> name.startsWith(stem + (isCsv() ? ".csv" : "/")))) {
      return List.of();
    }
    List<Map<String, Object>> rows = DuckDb.query("FROM " + table(stream));
    if (isCsv()) {
      // CSV has no types of its own.
      Map<String, String> types = new HashMap<>();
      for (JsonNode column : stored(stream).at("/layout/columns")) {
        types.put(column.path("name").asText(), column.path("type").asText());
      }
      rows.forEach(
          row ->
              row.replaceAll(
                  (name, cell) ->
                      cell == null ? null : typed((String) cell, types.getOrDefault(name, ""))));
    }
    return rows;
  }

  private static Object typed(String cell, String type) {
    return switch (type) {
      case "integer" -> Long.valueOf(cell);
      case "decimal" -> new BigDecimal(cell).stripTrailingZeros();
      case "boolean" -> Map.of("true", true, "false", false).get(cell);
      case "instant" -> Instant.parse(cell);
      case "date" -> LocalDate.parse(cell);
      default -> cell.startsWith("'") ? cell.replaceFirst("^'(?='*[-=+@\t\r\n])", "") : cell;
    };
  }

  private JsonNode stored(String stream) {
    try {
      String json = Files.exists(manifest()) ? Files.readString(manifest()) : "{}";
      return new ObjectMapper().readTree(json).path("streams").path(stream);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean isCsv() {
    return format.equals("csv");
  }

  @Override
  public String toString() {
    return format;
  }

  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(parent)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
