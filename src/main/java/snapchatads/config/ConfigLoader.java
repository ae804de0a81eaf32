package snapchatads.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import snapchatads.config.value.ConnectionString;
import snapchatads.config.value.JsonFiles;
import snapchatads.config.value.JsonValues;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;

/** Reads the tap's settings from the file, the environment and {@code jdbc_url}; the last wins. */
public final class ConfigLoader {
  private static final int MOST_KEYS = 1000;

  /** Keeps each new connection from repeating a warning that the user has seen. */
  private static final Set<String> WARNINGS_GIVEN = ConcurrentHashMap.newKeySet();

  /** A caller's own rule, such as {@code Config::missingCredentials}. */
  public interface ConfigCheck {
    /** Sees the values that did parse, even if others did not. */
    List<String> problems(Config config);
  }

  private ConfigLoader() {}

  /** Throws one InputException with all problems, those that the checks find included. */
  public static Config load(
      @Nullable Path file,
      Map<String, String> environment,
      Consumer<String> warnings,
      ConfigCheck... checks) {
    ConfigBuilder builder = new ConfigBuilder(warnings.andThen(WARNINGS_GIVEN::add));
    builder.setProxyFrom(environment);
    Set<String> unknown = new HashSet<>();
    if (file != null) {
      for (Map.Entry<String, JsonNode> field : object(file).properties()) {
        if (!read(SettingSource.FILE, field.getKey(), field.getValue(), builder)) {
          addVariables(field.getKey(), field.getValue(), unknown);
        }
      }
    }
    builder.nextSource();
    for (String name : new TreeSet<>(environment.keySet())) {
      boolean reported =
          unknown.contains(name)
              && SettingSource.ENVIRONMENT
                  .find(name)
                  .filter(SettingSource.ENVIRONMENT::takes)
                  .isEmpty();
      if (name.startsWith(Setting.ENVIRONMENT_PREFIX) && !reported) {
        read(SettingSource.ENVIRONMENT, name, TextNode.valueOf(environment.get(name)), builder);
      }
    }
    // The tap must see the dates, accounts and attribution that the bundled driver will use.
    String url = builder.text(Settings.JDBC_URL);
    if (!url.isEmpty()
        && builder.text(Settings.DRIVER_JAR).isEmpty()
        && ConnectionString.isSnapchatAds(url)) {
      ConnectionProperties.read(url, builder);
    }
    return builder.finish(checks);
  }

  static void warnOnce(String warning) {
    if (WARNINGS_GIVEN.add(warning)) {
      LoggerFactory.getLogger(Config.class).warn(warning);
    }
  }

  private static JsonNode object(Path file) {
    JsonNode object = JsonFiles.read(file, "config");
    String subject = "The config file " + file;
    if (!object.isObject()) {
      throw new InputException(subject + " must hold one JSON object, like config.sample.json.");
    }
    if (object.size() > MOST_KEYS) {
      throw new InputException(subject + " is past the limit of " + MOST_KEYS + " keys.");
    }
    if (object.has("bookmarks") || object.path("streams").path(0).has("schema")) {
      throw new InputException(
          subject + " holds a catalog or a state. Pass those with --catalog and --state.");
    }
    return object;
  }

  /** Meltano exports each key of the file as a variable too, and an object field by field. */
  private static void addVariables(String key, JsonNode value, Set<String> names) {
    names.add(Setting.environmentName(key));
    value.properties().forEach(f -> addVariables(key + "_" + f.getKey(), f.getValue(), names));
  }

  /** False if the name has been reported as one that this source does not take. */
  private static boolean read(
      SettingSource source, String name, JsonNode value, ConfigBuilder builder) {
    // This also passes over Meltano's own variables, such as TAP_SNAPCHAT_ADS__SELECT.
    if (JsonValues.isComment(source.bare(name))) {
      return true;
    }
    Setting<?> setting = source.find(name).orElse(null);
    String subject = "Setting \"" + NameMatcher.shown(name) + "\"";
    if (setting != null && source.takes(setting)) {
      builder.set(setting, name, value);
      return true;
    } else if (JsonValues.isUnset(value)) {
      return true;
    } else if (setting == null) {
      source.reportUnknown(name, subject, builder);
    } else {
      builder.problem(
          (subject + " belongs in the connection string. Move it to jdbc_url, as in ")
              + ("jdbc:snapchatads:" + setting.propertyName() + "=...;"));
    }
    return false;
  }
}
