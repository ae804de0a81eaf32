package snapchatads.cli.target;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.cli.console.Stderr;
import snapchatads.json.Json;

/** Takes the lines that a target prints, and saves those that are state. */
final class TargetStateReader implements Consumer<String> {
  private static final int EXCERPT = 80;

  private final StateFile file;
  private final Stderr stderr;
  private boolean sawOtherOutput;
  private volatile boolean confirmed;
  private volatile @Nullable String problem;

  TargetStateReader(StateFile file, Stderr stderr) {
    this.file = file;
    this.stderr = stderr;
  }

  @Override
  public void accept(String line) {
    Optional<JsonNode> state = stateIn(line);
    if (state.isPresent()) {
      save(state.get());
    } else if (!line.isEmpty() && !sawOtherOutput) {
      sawOtherOutput = true;
      String masked = stderr.masked(line);
      stderr.warn(
          "Ignoring what the target prints other than state, such as: "
              + masked.substring(0, Math.min(masked.length(), EXCERPT)));
    }
  }

  boolean any() {
    return confirmed;
  }

  /** Why the latest state is not in the file. */
  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  private void save(JsonNode state) {
    confirmed = true;
    try {
      file.save(Json.text(state));
      problem = null;
    } catch (IOException e) {
      problem = e.getMessage();
    }
  }

  /** Being JSON is not enough: a log line in JSON would wipe out every bookmark. */
  private Optional<JsonNode> stateIn(String line) {
    if (!line.contains("\"bookmarks\"")) {
      return Optional.empty();
    }
    try (JsonParser parser = Json.FACTORY.createParser(line)) {
      JsonNode printed = Json.read(parser);
      JsonNode state =
          printed.path("type").asText().equals("STATE") ? printed.path("value") : printed;
      boolean isState = state.path("bookmarks").isObject() && parser.nextToken() == null;
      return isState ? Optional.of(state) : Optional.empty();
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }
}
