package snapchatads.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.json.Json;

/** Rows as JSON objects: numbers, flags and null as themselves, and all else as a string. */
public final class JsonLines {
  private final ByteArrayOutputStream cell = new ByteArrayOutputStream();
  private final JsonGenerator json;

  private JsonLines() {
    try {
      json = Json.FACTORY.createGenerator(cell).setRootValueSeparator(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each line has the row's object between the two texts. */
  public static LineEncoder encoder(String before, List<String> keys, String after) {
    JsonLines text = new JsonLines();
    List<String> frame = new ArrayList<>();
    for (String key : keys) {
      frame.add((frame.isEmpty() ? before + "{" : ",") + new String(text.of(key), UTF_8) + ":");
    }
    frame.add("}" + after + "\n");
    return new LineEncoder(frame, (column, value) -> text.of(value));
  }

  private byte[] of(@Nullable Object value) {
    if (value == null || value instanceof BigDecimal || value instanceof Boolean) {
      return (value == null ? "null" : ValueText.of(value)).getBytes(UTF_8);
    }
    try {
      cell.reset();
      json.writeString(ValueText.of(value));
      json.flush();
      return cell.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
