package snapchatads.tables.stats;

import static snapchatads.calendar.Granularity.DAY;
import static snapchatads.calendar.Granularity.HOUR;
import static snapchatads.calendar.Granularity.LIFETIME;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.Granularity;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.config.value.ReportSpec;
import snapchatads.support.NameMatcher;
import snapchatads.tables.Table;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.stats.StatsTable.Offer;
import snapchatads.tables.stats.model.Dimension;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.ReportDefinition;

/** The built-in stats tables, and those that the settings add. */
public final class StatsTables {

  private final Config config;
  private final Consumer<String> problems;
  private final List<Metric> extras;
  private final List<Metric> excluded;
  private final List<Table> tables = new ArrayList<>();

  private StatsTables(Config config, Consumer<String> problems) {
    this.config = config;
    this.problems = problems;
    this.extras = metrics("extra_metrics", config.get(Settings.EXTRA_METRICS));
    this.excluded = MetricCatalog.excluded(config);
  }

  /** All stats tables. What Snap would refuse in the settings goes to {@code problems}. */
  public static List<Table> all(Config config, Consumer<String> problems) {
    return new StatsTables(config, problems).define();
  }

  private List<Table> define() {
    for (Level level : EnumSet.range(Level.AD_ACCOUNT, Level.AD)) {
      builtIn(level, "daily", DAY, null, Offer.BY_DEFAULT);
      builtIn(level, "hourly", HOUR, null, Offer.BY_PATTERN);
      builtIn(level, "lifetime", LIFETIME, null, Offer.BY_PATTERN);
    }
    for (Level level : EnumSet.range(Level.CAMPAIGN, Level.AD)) {
      for (Dimension dimension : EnumSet.range(Dimension.COUNTRY, Dimension.MAKE)) {
        builtIn(level, "daily_by_" + dimension.label(), DAY, dimension, Offer.BY_PATTERN);
      }
      builtIn(level, "daily_by_interest", DAY, Dimension.LIFESTYLE_CATEGORY, Offer.ON_REQUEST);
    }
    for (Level level : List.of(Level.CREATIVE, Level.MEDIA)) {
      builtIn(level, "daily", DAY, null, Offer.ON_REQUEST);
      builtIn(level, "lifetime", LIFETIME, null, Offer.ON_REQUEST);
    }
    ReportDefinition widest =
        new ReportDefinition("", Level.AD, DAY, null, config.attribution(), extras);
    checkMetrics("extra_metrics", widest);
    config.get(Settings.REPORTS).forEach(this::custom);
    excluded.forEach(this::checkExcluded);
    return tables;
  }

  private void checkExcluded(Metric metric) {
    String name = metric.name();
    if (MetricCatalog.ESSENTIAL.contains(metric)) {
      problems.accept(
          "exclude_metrics: remove " + name + ". The tap needs it to check Snap's replies.");
    } else if (metric.kind() == Metric.MetricKind.UNKNOWN
        && !extras.contains(metric)
        && config.get(Settings.REPORTS).stream().noneMatch(spec -> spec.metrics().contains(name))) {
      problems.accept(
          "exclude_metrics: there is no metric \"%s\".%s"
              .formatted(name, NameMatcher.suggest(name, MetricCatalog.names())));
    }
  }

  private void builtIn(
      Level level,
      String suffix,
      Granularity granularity,
      @Nullable Dimension dimension,
      Offer offer) {
    String name = level.stem() + "_stats_" + suffix;
    ReportDefinition report =
        new ReportDefinition(name, level, granularity, dimension, config.attribution(), List.of());
    tables.add(new StatsTable(report.withDefaultMetrics(extras).without(excluded), offer));
  }

  private void custom(ReportSpec spec) {
    String where = "reports: " + spec.name();
    Level level = Level.valueOf(spec.level().toUpperCase(Locale.ROOT));
    ReportDefinition bare =
        new ReportDefinition(
            spec.name(),
            level,
            spec.granularity(),
            dimension(where, spec),
            spec.attribution(config.attribution()),
            List.of());
    ReportDefinition report =
        spec.metrics().isEmpty()
            ? bare.withDefaultMetrics(extras)
            : bare.withMetrics(metrics(where, spec.metrics()));
    checkMetrics(where, report);
    if (!report.metrics().isEmpty() && excluded.containsAll(report.metrics())) {
      problems.accept(where + ": exclude_metrics leaves it no metric.");
    }
    tables.add(new StatsTable(report.without(excluded), Offer.BY_DEFAULT));
  }

  private @Nullable Dimension dimension(String where, ReportSpec spec) {
    String name = spec.dimension();
    if (name == null) {
      return null;
    }
    Dimension dimension = Dimension.named(name).orElse(null);
    if (dimension == null) {
      List<String> known = Arrays.stream(Dimension.values()).map(Dimension::label).toList();
      problems.accept(
          "%s: the dimension \"%s\" is none of %s."
              .formatted(where, name, String.join(", ", known)));
    }
    if (spec.granularity() == HOUR) {
      problems.accept(where + ": Snap has no dimensions by the hour. Use the granularity DAY.");
    }
    return dimension;
  }

  private List<Metric> metrics(String where, List<String> names) {
    List<Metric> metrics = new ArrayList<>();
    for (String written : names) {
      String name = written.toLowerCase(Locale.ROOT);
      if (name.matches("[a-z][a-z0-9_]*") && !StatsColumns.isLabel(name)) {
        metrics.add(MetricCatalog.named(name));
      } else {
        problems.accept("%s: \"%s\" is not the name of a metric.".formatted(where, written));
      }
    }
    return metrics;
  }

  private void checkMetrics(String where, ReportDefinition report) {
    for (Metric metric : report.metrics()) {
      report
          .ruleAgainst(metric)
          .ifPresent(
              rule -> problems.accept("%s: remove %s. %s.".formatted(where, metric.name(), rule)));
    }
  }
}
