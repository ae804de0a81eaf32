package snapchatads.config;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.Granularity;
import snapchatads.config.value.JsonValues;
import snapchatads.config.value.ReportSpec;
import snapchatads.config.value.ValueParser;
import snapchatads.config.value.ValueParsers;
import snapchatads.support.NameMatcher;

/** Reads the {@code reports} setting. */
final class ReportSpecParser {
  private static final List<String> KEYS =
      List.of(
          "name",
          "level",
          "granularity",
          "dimension",
          "metrics",
          Settings.SWIPE_UP_ATTRIBUTION_WINDOW.key(),
          Settings.VIEW_ATTRIBUTION_WINDOW.key(),
          Settings.ACTION_REPORT_TIME.key());

  // 63 characters is the longest table name that PostgreSQL keeps.
  private static final ValueParser<String> NAME =
      ValueParsers.matching(
          "[a-z][a-z0-9_]{0,62}",
          "Use lower snake case, at most 63 characters, as in ad_stats_7_day.");
  private static final ValueParser<String> LEVEL =
      ValueParsers.choice(
          List.of("ad_account", "campaign", "ad_squad", "ad"),
          word ->
              word.replaceFirst("^account", "adaccount").replaceFirst("^(adset|squad)", "adsquad"));
  private static final ValueParser<String> GRANULARITY =
      ValueParsers.choice(
          List.of("HOUR", "DAY", "WEEK", "MONTH", "TOTAL", "LIFETIME"),
          word ->
              word.replace("hourly", "hour")
                  .replace("daily", "day")
                  .replaceFirst("^(week|month)ly$", "$1"));
  private static final ValueParser<String> DIMENSION =
      new ValueParser<>(
          ValueParser.Type.TEXT,
          (value, problems) -> {
            String dimension = String.join(",", JsonValues.words(value)).toLowerCase(Locale.ROOT);
            return dimension.isEmpty() ? null : dimension;
          });

  private final Map<String, JsonNode> fields;
  private final List<String> problems = new ArrayList<>();

  private ReportSpecParser(JsonNode report) {
    fields = JsonValues.fields(report, KEYS, problems::add);
  }

  static List<ReportSpec> parse(JsonNode value, Consumer<String> problems) {
    List<ReportSpec> reports = new ArrayList<>();
    Set<String> names = new HashSet<>();
    int number = 0;
    for (JsonNode item : JsonValues.items(value)) {
      number++;
      if (!item.isObject()) {
        problems.accept(
            "Report " + number + " must be an object with name, level and granularity.");
        continue;
      }
      ReportSpecParser reader = new ReportSpecParser(item);
      String name = reader.required("name", NAME);
      // SQL finds tables without regard to underscores.
      if (name != null && !names.add(NameMatcher.fold(name))) {
        reader.problems.add("Another report has this name, underscores aside. Rename one.");
        name = null;
      }
      ReportSpec report = reader.report(name);
      if (report != null) {
        reports.add(report);
      }
      String label = "Report " + number + (name == null ? "" : " (" + name + ")") + ": ";
      reader.problems.forEach(problem -> problems.accept(label + problem));
    }
    return List.copyOf(reports);
  }

  private @Nullable ReportSpec report(@Nullable String name) {
    String level = required("level", LEVEL);
    String granularity = required("granularity", GRANULARITY);
    String dimension = optional("dimension", DIMENSION);
    List<String> metrics = optional("metrics", ValueParsers.METRICS);
    String swipeUp = optional(Settings.SWIPE_UP_ATTRIBUTION_WINDOW);
    String view = optional(Settings.VIEW_ATTRIBUTION_WINDOW);
    String reportTime = optional(Settings.ACTION_REPORT_TIME);
    if (name == null || level == null || granularity == null) {
      return null;
    }
    return new ReportSpec(
        name,
        level,
        Granularity.valueOf(granularity),
        dimension,
        metrics == null ? List.of() : metrics,
        swipeUp,
        view,
        reportTime);
  }

  private @Nullable String required(String key, ValueParser<String> parser) {
    if (!fields.containsKey(key) || JsonValues.isUnset(fields.get(key))) {
      List<String> choices = parser.choices();
      String advice = choices.isEmpty() ? "" : " Use " + NameMatcher.either(choices) + ".";
      problems.add(key + " is missing." + advice);
    }
    return optional(key, parser);
  }

  private @Nullable String optional(Setting<String> setting) {
    return optional(setting.key(), setting.form());
  }

  private <T> @Nullable T optional(String key, ValueParser<T> parser) {
    return parser.read(fields, key, problems::add);
  }
}
