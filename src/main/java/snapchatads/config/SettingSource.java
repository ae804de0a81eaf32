package snapchatads.config;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import snapchatads.config.Setting.Trait;
import snapchatads.support.NameMatcher;

/** How one source names the settings, and what becomes of a name that it does not know. */
enum SettingSource {
  FILE,
  ENVIRONMENT,
  CONNECTION;

  /** The setting of this name, even if it does not apply to this source. */
  Optional<Setting<?>> find(String name) {
    String folded = NameMatcher.fold(bare(name));
    for (Setting<?> setting : Settings.all()) {
      if (folded.equals(NameMatcher.fold(setting.key()))
          || (this == CONNECTION && folded.equals(NameMatcher.fold(setting.propertyName())))) {
        return Optional.of(setting);
      }
    }
    return Optional.empty();
  }

  boolean takes(Setting<?> setting) {
    return !setting.is(this == CONNECTION ? Trait.TAP_ONLY : Trait.DRIVER_ONLY);
  }

  /** The name without the environment's prefix. */
  String bare(String name) {
    return this == ENVIRONMENT ? name.substring(Setting.ENVIRONMENT_PREFIX.length()) : name;
  }

  /** A warning; but a problem if passing over the name would read more than the user meant to. */
  void reportUnknown(String name, String subject, ConfigBuilder builder) {
    Map<String, Setting<?>> near = knownNames();
    String bare = bare(name);
    near.keySet().retainAll(NameMatcher.nearest(bare, near.keySet()));
    List<String> meant = near.values().stream().map(this::nameOf).distinct().toList();
    String suggestion = NameMatcher.didYouMean(meant);
    boolean narrows =
        near.entrySet().stream()
            .anyMatch(e -> e.getValue().is(Trait.NARROWS) && NameMatcher.isSlip(bare, e.getKey()));
    if (narrows) {
      String advice = " Correct or remove it: it may limit what is read.";
      builder.problem(subject + " is unknown." + suggestion + advice);
    } else {
      builder.warn(subject + " is unknown and has no effect." + suggestion);
    }
  }

  private Map<String, Setting<?>> knownNames() {
    Map<String, Setting<?>> known = new LinkedHashMap<>();
    for (Setting<?> setting : Settings.all()) {
      if (takes(setting)) {
        List<String> names = new ArrayList<>(List.of(setting.key(), setting.propertyName()));
        names.addAll(setting.lookalikes());
        names.forEach(name -> known.putIfAbsent(NameMatcher.fold(name), setting));
      }
    }
    return known;
  }

  private String nameOf(Setting<?> setting) {
    return switch (this) {
      case FILE -> setting.key();
      case ENVIRONMENT -> setting.environmentName();
      case CONNECTION -> setting.propertyName();
    };
  }
}
