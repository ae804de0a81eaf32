package snapchatads.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.cli.console.TextTable;
import snapchatads.cli.console.TextTable.Heading;
import snapchatads.row.CsvCell;
import snapchatads.row.JsonLines;
import snapchatads.row.LineEncoder;
import snapchatads.row.ValueText;

/** The ways to print the rows of a query. */
public enum QueryFormat {
  TABLE,
  CSV,
  JSONL;

  private static final int BUFFER_BYTES = 64 * 1024;

  private static final int PLACES = 6;
  private static final int FEWEST_DIGITS = 2;

  /**
   * Passes the text of rows on in batches.
   *
   * @param end adds to the batch what {@code encode} has held back
   */
  public record RowWriter(
      Consumer<@Nullable Object[]> encode,
      Runnable end,
      ByteArrayOutputStream batch,
      OutputStream out) {
    /** Each value is of a class that {@link DataType} names, or null. */
    public void write(@Nullable Object[] row) throws IOException {
      encode.accept(row);
      if (batch.size() >= BUFFER_BYTES) {
        flush();
      }
    }

    public void flush() throws IOException {
      end.run();
      batch.writeTo(out);
      batch.reset();
    }
  }

  public RowWriter open(List<Heading> headings, OutputStream stdout) {
    ByteArrayOutputStream batch = new ByteArrayOutputStream();
    if (this == TABLE) {
      TextTable table =
          new TextTable(headings, line -> batch.writeBytes((line + "\n").getBytes(UTF_8)));
      return new RowWriter(row -> table.add(cells(row)), table::flush, batch, stdout);
    }
    List<String> names = headings.stream().map(Heading::name).toList();
    LineEncoder lines =
        this == CSV
            ? LineEncoder.separated(names.size(), ",", "\n", (column, value) -> CsvCell.of(value))
            : JsonLines.encoder("", distinct(names), "");
    if (this == CSV) {
      lines.encode(names.toArray()).appendTo(batch);
    }
    return new RowWriter(row -> lines.encode(row).appendTo(batch), () -> {}, batch, stdout);
  }

  /** A join can give two columns one name, and a JSON reader would keep only the last. */
  private static List<String> distinct(List<String> names) {
    Set<String> keys = new LinkedHashSet<>();
    for (String name : names) {
      String key = name;
      for (int n = 2; keys.contains(key) || (n > 2 && names.contains(key)); n++) {
        key = name + "_" + n;
      }
      keys.add(key);
    }
    return List.copyOf(keys);
  }

  private static String[] cells(@Nullable Object[] row) {
    return Arrays.stream(row)
        .map(value -> value instanceof BigDecimal number ? rounded(number) : value)
        .map(value -> value == null ? "" : ValueText.of(value))
        .toArray(String[]::new);
  }

  /** To the millionths in which Snap counts money, but never so far that nothing is left. */
  private static BigDecimal rounded(BigDecimal number) {
    int places = Math.max(PLACES, number.scale() - number.precision() + FEWEST_DIGITS);
    return number.scale() <= PLACES
        ? number
        : number.setScale(
            number.signum() == 0 ? PLACES : Math.min(places, number.scale()), RoundingMode.HALF_UP);
  }
}
