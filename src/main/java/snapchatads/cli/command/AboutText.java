package snapchatads.cli.command;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.List;
import snapchatads.config.Setting;
import snapchatads.config.Setting.Trait;
import snapchatads.config.Settings;
import snapchatads.json.Json;
import snapchatads.support.Product;

/** What --about prints. Neither form ends with a line break. */
final class AboutText {
  private static final String DESCRIPTION =
      "A Singer tap, loader (CSV, Parquet, PostgreSQL) and read-only JDBC driver for Snapchat Ads";
  private static final List<String> CAPABILITIES =
      List.of("catalog", "discover", "state", "about", "activate-version");

  private AboutText() {}

  static String text() {
    StringBuilder text = new StringBuilder();
    text.append("Name: " + Product.NAME + "\nDescription: " + DESCRIPTION);
    text.append("\nVersion: " + Product.version());
    text.append("\nCapabilities: " + String.join(", ", CAPABILITIES) + "\n\nSettings:");
    for (Setting<?> setting : settings()) {
      text.append("\n\n  " + setting.key() + " (" + type(setting));
      text.append(setting.is(Trait.CREDENTIAL) ? ", required" : "");
      text.append(setting.isSecret() ? ", secret)" : ")");
      text.append("\n    " + setting.description());
      if (!setting.form().choices().isEmpty()) {
        text.append("\n    Values: " + String.join(", ", setting.form().choices()));
      }
      setting.defaultText().ifPresent(value -> text.append("\n    Default: " + value));
      text.append("\n    Variable: " + setting.environmentName());
    }
    return text.toString();
  }

  /** In the shape of the Meltano SDK's, less the versions of that SDK and of Python. */
  static String json() {
    ObjectNode about = Json.object();
    about.put("name", Product.NAME).put("description", DESCRIPTION);
    about.put("version", Product.version());
    CAPABILITIES.forEach(about.putArray("capabilities")::add);
    ObjectNode schema = about.putObject("settings").put("type", "object");
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    for (Setting<?> setting : settings()) {
      properties.set(setting.key(), schema(setting));
      if (setting.is(Trait.CREDENTIAL)) {
        required.add(setting.key());
      }
    }
    return Json.pretty(about);
  }

  private static ObjectNode schema(Setting<?> setting) {
    ObjectNode schema = Json.object();
    ArrayNode types = schema.putArray("type").add(type(setting));
    if (!setting.is(Trait.CREDENTIAL)) {
      types.add("null");
    }
    schema.put("description", setting.description());
    switch (setting.form().type()) {
      case DATE -> schema.put("format", "date");
      case LIST -> schema.putObject("items").put("type", "string");
      case OBJECTS -> schema.putObject("items").put("type", "object");
      default -> {}
    }
    if (!setting.form().choices().isEmpty()) {
      setting.form().choices().forEach(schema.putArray("enum")::add);
    }
    setting.defaultText().ifPresent(text -> putDefault(setting, text, schema));
    if (setting.isSecret()) {
      schema.put("secret", true).put("writeOnly", true);
    }
    return schema;
  }

  private static void putDefault(Setting<?> setting, String text, ObjectNode schema) {
    switch (setting.form().type()) {
      case INTEGER, NUMBER -> schema.put("default", new BigDecimal(text));
      case BOOLEAN -> schema.put("default", Boolean.parseBoolean(text));
      case LIST -> schema.putArray("default").add(text);
      default -> schema.put("default", text);
    }
  }

  private static String type(Setting<?> setting) {
    return switch (setting.form().type()) {
      case TEXT, DATE -> "string";
      case INTEGER -> "integer";
      case NUMBER -> "number";
      case BOOLEAN -> "boolean";
      case LIST, OBJECTS -> "array";
    };
  }

  private static List<Setting<?>> settings() {
    return Settings.all().stream().filter(setting -> !setting.is(Trait.DRIVER_ONLY)).toList();
  }
}
