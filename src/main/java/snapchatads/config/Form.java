package snapchatads.config;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a setting's value looks like, and how it is read and checked.
 *
 * @param choices the only values, if there are just a few
 */
public record Form<T>(Type type, List<String> choices, Parser<T> parser) {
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
     * Returns null if the value stands for "unset". Throws a ConfigException if it is wrong; where
     * only some of its items are, reports those and returns the rest.
     */
    @Nullable T parse(JsonNode value, Consumer<String> problems);
  }

  /** A form whose values are single pieces of text. */
  static <T> Form<T> scalar(Type type, Function<String, @Nullable T> parser) {
    return new Form<>(type, List.of(), (value, problems) -> parser.apply(Values.scalar(value)));
  }

  /** Reads a part of a larger value. Null if it is unset or wrong. */
  @Nullable T read(JsonNode value, Consumer<String> problems) {
    try {
      return Values.isUnset(value) ? null : parser.parse(value, problems);
    } catch (ConfigException e) {
      e.problems().forEach(problems);
      return null;
    }
  }
}
