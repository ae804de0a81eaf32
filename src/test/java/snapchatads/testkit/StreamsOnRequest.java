package snapchatads.testkit;

import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import snapchatads.config.Config;
import snapchatads.driver.schema.TableRegistry;
import snapchatads.tables.Table;

/** The streams that no pattern selects, for the checks that cover every stream. */
public final class StreamsOnRequest {
  private StreamsOnRequest() {}

  public static List<String> names() {
    return TableRegistry.all(Config.ofConnection("jdbc:snapchatads:Demo=true", new Properties()))
        .stream()
        .filter(table -> table.onRequest().isPresent())
        .map(Table::name)
        .toList();
  }

  /** What {@code --select} takes to select every stream. */
  public static String[] andAllOthers() {
    return Stream.concat(Stream.of("*"), names().stream()).toArray(String[]::new);
  }
}
