package snapchatads.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.SerializedString;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import java.io.BufferedOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.cli.console.TextTable;
import snapchatads.cli.console.TextTable.Heading;
import snapchatads.json.Json;
import snapchatads.row.FormulaGuard;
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
    OutputStream out = new BufferedOutputStream(stdout, BUFFER_BYTES);
    List<String> names = headings.stream().map(Heading::name).toList();
    return switch (this) {
      case TABLE -> new TableRows(headings, out);
      case CSV -> new CsvRows(names, out);
      case JSONL -> new JsonRows(names, out);
    };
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

  private static final class CsvRows implements RowWriter {
    private final CsvWriter csv;
    private final @Nullable String[] fields;

    CsvRows(List<String> names, OutputStream out) {
      // Quoting empty text keeps it apart from null.
      csv =
          CsvWriter.builder()
              .lineDelimiter(LineDelimiter.LF)
              .quoteStrategy(QuoteStrategies.EMPTY)
              .build(out, UTF_8);
      fields = new String[names.size()];
      write(names.toArray());
    }

    @Override
    public void write(@Nullable Object[] row) {
      for (int i = 0; i < row.length; i++) {
        Object value = row[i];
        fields[i] =
            value instanceof String text
                ? FormulaGuard.add(text)
                : value == null ? null : ValueText.of(value);
      }
      csv.writeRecord(fields);
    }

    @Override
    public void flush() throws IOException {
      csv.flush();
    }
  }

  private static final class JsonRows implements RowWriter {
    private final JsonGenerator json;
    private final List<SerializableString> keys = new ArrayList<>();

    JsonRows(List<String> names, OutputStream out) throws IOException {
      json = Json.FACTORY.createGenerator(out).setRootValueSeparator(null);

      // A join can give two columns one name, and a JSON reader would keep only the last.
      Set<String> taken = new HashSet<>();
      for (String name : names) {
        String key = name;
        for (int n = 2; taken.contains(key) || (n > 2 && names.contains(key)); n++) {
          key = name + "_" + n;
        }
        taken.add(key);
        keys.add(new SerializedString(key));
      }
    }

    @Override
    public void write(@Nullable Object[] row) throws IOException {
      json.writeStartObject();
      for (int i = 0; i < row.length; i++) {
        json.writeFieldName(keys.get(i));
        ValueText.writeJson(json, row[i]);
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }

    @Override
    public void flush() throws IOException {
      json.flush();
    }
  }
}
