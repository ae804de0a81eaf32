package snapchatads.config;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Loads configs as the command line and the driver do, and keeps the warnings. */
final class Loading {
  final List<String> warnings = new ArrayList<>();
  final Map<String, String> environment = new HashMap<>();
  final Properties info = new Properties();

  Config file(String json, ConfigLoader.Check... checks) {
    try {
      Path file = Files.writeString(Files.createTempFile("config", ".json"), json);
      try {
        return ConfigLoader.load(file, environment, warnings::add, checks);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Config connection(String properties) {
    return Config.ofConnection("jdbc:snapchatads:" + properties, info, warnings::add);
  }

  List<String> fileProblems(String json, ConfigLoader.Check... checks) {
    return problems(() -> file(json, checks));
  }

  List<String> connectionProblems(String properties) {
    return problems(() -> connection(properties));
  }

  static List<String> problems(ThrowingCallable call) {
    ConfigException refusal = catchThrowableOfType(ConfigException.class, call);
    return refusal == null ? List.of() : refusal.problems();
  }
}
