package snapchatads.config;

import com.fasterxml.jackson.databind.node.TextNode;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.config.value.ValueParser;

/** All that is known about one setting. {@link Settings} declares them, and nothing alters them. */
public final class Setting<T> {
  static final String ENVIRONMENT_PREFIX = "TAP_SNAPCHAT_ADS_";

  /** What sets a setting apart from a plain one, which applies everywhere. */
  public enum Trait {
    /** Needed to reach Snap; the {@code auth} command obtains it. */
    CREDENTIAL,
    SECRET,
    /** A URL that may have passwords or tokens inside. */
    HOLDS_SECRETS,
    /** It narrows what is read, so a misspelling of its key must not be passed over. */
    NARROWS,
    /** Not for connection strings: the driver has no use for it. */
    TAP_ONLY,
    /** Only for connection strings. */
    DRIVER_ONLY
  }

  private final String key;
  private final ValueParser<T> form;
  private final String description;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
  private @Nullable String defaultText;
  private @Nullable T defaultValue;
  private @Nullable String cdataName;
  private List<String> lookalikes = List.of();

  Setting(String key, ValueParser<T> form, String description, Trait... traits) {
    this.key = key;
    this.form = form;
    this.description = description;
    this.traits.addAll(List.of(traits));
    this.defaultValue = form.ifUnset();
  }

  Setting<T> byDefault(String text) {
    defaultText = text;
    defaultValue = form.parser().parse(TextNode.valueOf(text), problem -> {});
    return this;
  }

  Setting<T> inCData(String name) {
    cdataName = name;
    return this;
  }

  /** Keys of other connectors that are meant as this one, but cannot be taken for it. */
  Setting<T> mistakenFor(String... keys) {
    lookalikes = List.of(keys);
    return this;
  }

  public String key() {
    return key;
  }

  public ValueParser<T> form() {
    return form;
  }

  public String description() {
    return description;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public boolean isSecret() {
    return is(Trait.SECRET) || is(Trait.HOLDS_SECRETS);
  }

  public Optional<String> defaultText() {
    return Optional.ofNullable(defaultText);
  }

  public String environmentName() {
    return environmentName(key);
  }

  static String environmentName(String key) {
    return ENVIRONMENT_PREFIX + key.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
  }

  /** The usual name in a connection string: CData's, or else the key in Pascal case. */
  public String propertyName() {
    if (cdataName != null) {
      return cdataName;
    }
    StringBuilder name = new StringBuilder();
    for (String word : key.split("_", -1)) {
      name.append(Character.toUpperCase(word.charAt(0))).append(word.substring(1));
    }
    return name.toString();
  }

  Optional<T> defaultValue() {
    return Optional.ofNullable(defaultValue);
  }

  List<String> lookalikes() {
    return lookalikes;
  }

  @Override
  public String toString() {
    return key;
  }
}
