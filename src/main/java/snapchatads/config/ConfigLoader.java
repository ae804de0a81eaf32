package snapchatads.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.config.value.ConnectionString;
import snapchatads.config.value.JsonFiles;
import snapchatads.config.value.JsonValues;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;

/** Reads the tap's settings from the file, the environment and {@code jdbc_url}; the last wins. */
public final class ConfigLoader {
  private static final int MOST_KEYS = 1000;

  /** A caller's own rule, such as {@code Config::missingCredentials}. */
  public interface ConfigCheck {
    /** Sees the values that did parse, even if others did not. */
    List<String> problems(Config config);
  }

  private ConfigLoader() {}

  /** Throws one ConfigException with all problems, those that the checks find included. */
  public static Config load(
      @Nullable Path file,
      Map<String, String> environment,
      Consumer<String> warnings,
      ConfigCheck... checks) {
    ConfigBuilder draft = new ConfigBuilder(warnings.andThen(LoggedWarnings::remember));
    draft.setProxyFrom(environment);
    if (file != null) {
      for (Map.Entry<String, JsonNode> field : object(file).properties()) {
        read(SettingSource.FILE, field.getKey(), field.getValue(), draft);
      }
    }
    draft.nextSource();
    for (Map.Entry<String, String> variable : new TreeMap<>(environment).entrySet()) {
      if (variable.getKey().startsWith(Setting.ENVIRONMENT_PREFIX)) {
        read(
            SettingSource.ENVIRONMENT,
            variable.getKey(),
            TextNode.valueOf(variable.getValue()),
            draft);
      }
    }
    // The tap must see the dates, accounts and attribution that the bundled driver will use.
    String url = draft.text(Settings.JDBC_URL);
    if (!url.isEmpty()
        && draft.text(Settings.DRIVER_JAR).isEmpty()
        && ConnectionString.isSnapchatAds(url)) {
      ConnectionProperties.read(url, draft);
    }
    return draft.finish(checks);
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

  private static void read(
      SettingSource spelling, String name, JsonNode value, ConfigBuilder draft) {
    // This also passes over Meltano's own variables, such as TAP_SNAPCHAT_ADS__SELECT.
    if (JsonValues.isComment(spelling.bare(name))) {
      return;
    }
    Setting<?> setting = spelling.find(name).orElse(null);
    String subject = "Setting \"" + NameMatcher.shown(name) + "\"";
    if (setting != null && spelling.takes(setting)) {
      draft.set(setting, name, value);
    } else if (JsonValues.isUnset(value)) {
      return;
    } else if (setting == null) {
      spelling.reportUnknown(name, subject, draft);
    } else {
      draft.problem(
          (subject + " belongs in the connection string. Move it to jdbc_url, as in ")
              + ("jdbc:snapchatads:" + setting.propertyName() + "=...;"));
    }
  }
}
