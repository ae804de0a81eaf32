package snapchatads.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Setting.Trait;
import snapchatads.config.value.JsonValues;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;
import snapchatads.support.Secrets;

/** Gathers values from one source after another, then checks all that stand in one go. */
final class ConfigBuilder {
  private static final int MOST_PROBLEMS = 50;

  /** A value as it was given, under the name that the user wrote. */
  record GivenValue(Setting<?> setting, String name, JsonNode value) {
    void addSecretsTo(Secrets secrets) {
      if (setting.is(Trait.SECRET) && !isUnset()) {
        secrets.add(JsonValues.text(value));
      } else if (setting.is(Trait.HOLDS_SECRETS)) {
        secrets.addInside(JsonValues.text(value));
      }
    }

    /** The placeholders of config.sample.json count as unset, so that auth asks for them. */
    boolean isUnset() {
      return JsonValues.isUnset(value)
          || (setting.is(Trait.CREDENTIAL)
              && JsonValues.text(value).equalsIgnoreCase("YOUR_" + setting.key()));
    }

    @Nullable Object parse(Secrets secrets, Consumer<String> problems) {
      return isUnset()
          ? null
          : setting.form().read(value, problem -> problems.accept(subject(secrets) + problem));
    }

    // Only a short, plain value is repeated: anything else may have run into a secret.
    private String subject(Secrets secrets) {
      String text = JsonValues.text(value);
      boolean plain =
          !setting.isSecret() && text.matches("[\\w ,./:+-]{1,35}") && !text.matches(".*\\w{16}.*");
      return name + (plain ? " is \"" + secrets.mask(text) + "\". " : ": ");
    }
  }

  private final Map<Setting<?>, GivenValue> entries = new LinkedHashMap<>();
  private final Map<Setting<?>, GivenValue> ofThisSource = new HashMap<>();
  private final Set<String> problems = new LinkedHashSet<>();
  private final Secrets secrets = new Secrets();
  private final Consumer<String> warnings;
  private boolean blankAccounts;

  ConfigBuilder(Consumer<String> warnings) {
    this.warnings = warnings;
  }

  /** Values set from now on replace those set so far. */
  void nextSource() {
    ofThisSource.clear();
  }

  void set(Setting<?> setting, String name, JsonNode value) {
    GivenValue entry = new GivenValue(setting, NameMatcher.shown(name), value);
    entry.addSecretsTo(secrets);
    GivenValue earlier = ofThisSource.put(setting, entry);
    if (earlier != null && !JsonValues.text(earlier.value()).equals(JsonValues.text(value))) {
      problem(
          (entry.name() + " is given twice with different values")
              + (earlier.name().equals(entry.name()) ? "" : ", once as " + earlier.name())
              + ". Keep one.");
    }
    if (!entry.isUnset()) {
      entries.put(setting, entry);
    } else if (setting.equals(Settings.AD_ACCOUNT_IDS) && value.isTextual()) {
      blankAccounts = true;
    }
  }

  /** The lower-case variable wins, as it does in curl. */
  void setProxyFrom(Map<String, String> environment) {
    for (Setting<String> setting : List.of(Settings.HTTPS_PROXY, Settings.NO_PROXY)) {
      for (String name : List.of(setting.key().toUpperCase(Locale.ROOT), setting.key())) {
        set(setting, name, TextNode.valueOf(environment.getOrDefault(name, "")));
        nextSource();
      }
    }
  }

  /** The text that stands so far; empty if there is none. */
  String text(Setting<?> setting) {
    GivenValue entry = entries.get(setting);
    return entry == null ? "" : JsonValues.text(entry.value());
  }

  void problem(String problem) {
    problems.add(problem);
  }

  void warn(String warning) {
    warnings.accept(warning);
  }

  /** Throws an InputException with every problem, those of the further checks included. */
  Config finish(ConfigLoader.ConfigCheck... checks) {
    Map<Setting<?>, Object> values = new HashMap<>();
    Map<Setting<?>, String> texts = new HashMap<>();
    for (GivenValue entry : entries.values()) {
      Object value = entry.parse(secrets, this::problem);
      if (value != null) {
        values.put(entry.setting(), value);
        texts.put(entry.setting(), JsonValues.text(entry.value()));
      }
    }
    Config config = new Config(values, texts, secrets);
    new CrossChecks(config, this).run();
    if (blankAccounts && !entries.containsKey(Settings.AD_ACCOUNT_IDS)) {
      warn("ad_account_ids is blank, so it leaves out no account.");
    }
    for (ConfigLoader.ConfigCheck check : checks) {
      problems.addAll(check.problems(config));
    }
    List<String> shown = new ArrayList<>(problems.stream().limit(MOST_PROBLEMS).toList());
    if (problems.size() > MOST_PROBLEMS) {
      shown.add("There are " + (problems.size() - MOST_PROBLEMS) + " more problems.");
    }
    InputException.throwIfAny(shown);
    return config;
  }
}
