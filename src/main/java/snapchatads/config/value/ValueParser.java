package snapchatads.config.value;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import snapchatads.support.InputException;

/**
 * What a setting's value looks like, and how it is read and checked.
 *
 * @param choices the only values, if there are just a few
 */
public record ValueParser<T>(Type type, List<String> choices, Parser<T> parser) {
  /** How a value is best written in JSON. Text is accepted for each. */
  public enum Type {
    TEXT,
    DATE,
    INTEGER,
    NUMBER,
    BOOLEAN,
    LIST,
    OBJECTS
  }

  /** Reads a value that is neither null nor blank. */
  public interface Parser<T> {
    /**
     * Returns null if the value stands for "unset". Throws an InputException if it is wrong; where
     * only some of its items are, reports those and returns the rest.
     */
    @Nullable T parse(JsonNode value, Consumer<String> problems);
  }

  public ValueParser(Type type, Parser<T> parser) {
    this(type, List.of(), parser);
  }

  /** One whose values are single pieces of text. */
  static <T> ValueParser<T> scalar(Type type, Function<String, @Nullable T> parser) {
    return new ValueParser<>(type, (value, problems) -> parser.apply(JsonValues.scalar(value)));
  }

  /** A list is empty unless it is set. */
  @SuppressWarnings("unchecked") // Every parser of these two types gives a List.
  public @Nullable T ifUnset() {
    return type == Type.LIST || type == Type.OBJECTS ? (T) List.of() : null;
  }

  /** Reads one of the {@link JsonValues#fields} of an object. */
  public @Nullable T read(Map<String, JsonNode> fields, String key, Consumer<String> problems) {
    JsonNode value = fields.get(key);
    return value == null
        ? null
        : read(value, problem -> problems.accept(key + " is wrong. " + problem));
  }

  /** Null if it is unset or wrong. */
  public @Nullable T read(JsonNode value, Consumer<String> problems) {
    try {
      return JsonValues.isUnset(value) ? null : parser.parse(value, problems);
    } catch (InputException e) {
      e.problems().forEach(problems);
      return null;
    }
  }
}
