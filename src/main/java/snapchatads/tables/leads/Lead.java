package snapchatads.tables.leads;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.json.Json;
import snapchatads.support.ValidText;
import snapchatads.tables.Column;

/** One line of Snap's file. It is a class, since a record would print its cells. */
final class Lead {
  private static final DateTimeFormatter BIRTHDAY =
      DateTimeFormatter.ofPattern("M/d/uuuu", Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);

  private final Map<String, Object> values = new HashMap<>();
  private final ObjectNode others = Json.object();

  /** Takes a cell of a column, or else one that only has a header. An empty one is no value. */
  void put(@Nullable String column, String header, String cell) {
    String text = ValidText.of(cell.strip());
    if (text.isEmpty()) {
      return;
    }
    Object value = column == null ? null : typed(column, text);
    if (value == null) {
      others.put(header, text);
    } else {
      values.put(column, value);
    }
  }

  private static @Nullable Object typed(String column, String text) {
    try {
      return switch (column) {
        case "date" -> LocalDate.parse(text.split("[ T]", 2)[0]);
        case "birthday" -> LocalDate.parse(text, BIRTHDAY);
        default -> text;
      };
    } catch (DateTimeException e) {
      return null;
    }
  }

  @Nullable Object get(String column) {
    return values.get(column);
  }

  boolean isEmpty() {
    return values.isEmpty() && others.isEmpty();
  }

  /** The same for the same answers, whatever the order of the file's lines, columns or choices. */
  UUID hash(String accountId) {
    StringBuilder identity = new StringBuilder(accountId);
    for (Column column : LeadColumns.IDENTIFYING) {
      String text = values.getOrDefault(column.name(), "").toString();
      if (text.startsWith("{") && text.endsWith("}")) {
        text =
            Stream.of(text.split("[{},]"))
                .map(String::strip)
                .sorted()
                .collect(Collectors.joining(","));
      }
      identity.append('\0').append(text);
    }
    return UUID.nameUUIDFromBytes(identity.toString().getBytes(UTF_8));
  }

  @Nullable Object[] row(String id, String accountId) {
    Map<String, Object> row = new HashMap<>(values);
    row.put("id", id);
    row.put("ad_account_id", accountId);
    for (String consent : List.of("consent_1", "consent_2")) {
      String text = values.getOrDefault(consent, "").toString();
      String answer = text.substring(text.lastIndexOf(':') + 1).strip();
      if (answer.matches("(?i)true|false")) {
        row.put(consent + "_given", Boolean.valueOf(answer));
      }
    }
    if (!others.isEmpty()) {
      row.put("other_fields", Json.text(others));
    }
    return LeadColumns.NAMES.stream().map(row::get).toArray();
  }
}
