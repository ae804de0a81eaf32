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
import snapchatads.support.InputException;

/** Loads configs as the command line and the driver do, and keeps the warnings. */
public final class Loading {
  public final List<String> warnings = new ArrayList<>();
  final Map<String, String> environment = new HashMap<>();
  public final Properties info = new Properties();

  public Config file(String json, ConfigLoader.ConfigCheck... checks) {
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

  public List<String> fileProblems(String json, ConfigLoader.ConfigCheck... checks) {
    return problems(() -> file(json, checks));
  }

  List<String> connectionProblems(String properties) {
    return problems(() -> connection(properties));
  }

  public static List<String> problems(ThrowingCallable call) {
    InputException refusal = catchThrowableOfType(InputException.class, call);
    return refusal == null ? List.of() : refusal.problems();
  }
}
