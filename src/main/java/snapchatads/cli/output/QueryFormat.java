package snapchatads.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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

  public interface RowWriter extends Flushable {
    /** Each value is of a class that {@link DataType} names, or null. */
    void write(@Nullable Object[] row) throws IOException;
  }

  public RowWriter open(List<Heading> headings, OutputStream stdout) throws IOException {
    List<String> names = headings.stream().map(Heading::name).toList();
    return switch (this) {
      case TABLE -> new TableRows(headings, new BufferedOutputStream(stdout, BUFFER_BYTES));
      case CSV -> {
        RowWriter rows =
            new EncodedRows(
                LineEncoder.separated(
                    names.size(), ",", "\n", (column, value) -> CsvCell.of(value)),
                stdout);
        rows.write(names.toArray());
        yield rows;
      }
      case JSONL -> new EncodedRows(JsonLines.encoder("", distinct(names), ""), stdout);
    };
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

  private static final class TableRows implements RowWriter {
    private static final int PLACES = 6;
    private static final int FEWEST_DIGITS = 2;

    private final OutputStream out;
    private final List<String> lines = new ArrayList<>();
    private final TextTable table;

    TableRows(List<Heading> headings, OutputStream out) {
      this.out = out;
      this.table = new TextTable(headings, lines::add);
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
      String[] cells = new String[row.length];
      for (int i = 0; i < row.length; i++) {
        Object value = row[i];
        cells[i] =
            value == null
                ? ""
                : ValueText.of(value instanceof BigDecimal number ? rounded(number) : value);
      }
      table.add(cells);
      writeLines();
    }

    /** To the millionths in which Snap counts money, but never so far that nothing is left. */
    private static BigDecimal rounded(BigDecimal number) {
      int places = Math.max(PLACES, number.scale() - number.precision() + FEWEST_DIGITS);
      return number.scale() <= PLACES
          ? number
          : number.setScale(
              number.signum() == 0 ? PLACES : Math.min(places, number.scale()),
              RoundingMode.HALF_UP);
    }

    @Override
    public void flush() throws IOException {
      table.flush();
      writeLines();
      out.flush();
    }

    private void writeLines() throws IOException {
      for (String line : lines) {
        out.write(line.getBytes(UTF_8));
        out.write('\n');
      }
      lines.clear();
    }
  }

  private static final class EncodedRows implements RowWriter {
    private final LineEncoder lines;
    private final OutputStream out;
    private final ByteArrayOutputStream batch = new ByteArrayOutputStream();

    EncodedRows(LineEncoder lines, OutputStream out) {
      this.lines = lines;
      this.out = out;
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
      lines.encode(row).appendTo(batch);
      if (batch.size() >= BUFFER_BYTES) {
        flush();
      }
    }

    @Override
    public void flush() throws IOException {
      batch.writeTo(out);
      batch.reset();
    }
  }
}
