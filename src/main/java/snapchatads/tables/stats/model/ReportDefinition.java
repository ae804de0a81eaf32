package snapchatads.tables.stats.model;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.Granularity;
import snapchatads.config.value.Attribution;
import snapchatads.tables.accounts.Level;

/** What a stats table holds. Built-in streams and the user's {@code reports} are both this. */
public record ReportDefinition(
    String name,
    Level level,
    Granularity granularity,
    @Nullable Dimension dimension,
    Attribution attribution,
    List<Metric> metrics) {

  public List<String> dimensionColumns() {
    return dimension == null ? List.of() : dimension.columns();
  }

  public ReportDefinition withAttribution(Attribution other) {
    return new ReportDefinition(name, level, granularity, dimension, other, metrics);
  }

  public ReportDefinition withMetrics(List<Metric> chosen) {
    return new ReportDefinition(
        name, level, granularity, dimension, attribution, chosen.stream().distinct().toList());
  }

  public ReportDefinition without(Collection<Metric> unwanted) {
    return unwanted.isEmpty()
        ? this
        : withMetrics(metrics.stream().filter(metric -> !unwanted.contains(metric)).toList());
  }

  /** This report with those of the usual and the extra metrics that it can have. */
  public ReportDefinition withDefaultMetrics(List<Metric> extras) {
    return withMetrics(
        Stream.of(
                MetricCatalog.defaults(),
                List.of(MetricCatalog.named("product_impressions")),
                extras)
            .flatMap(List::stream)
            // Snap allows few metrics with a dimension, and a new one is unlikely to be among them.
            .filter(metric -> dimension == null || dimension.allows(metric))
            .filter(metric -> ruleAgainst(metric).isEmpty())
            .toList());
  }

  /** Why this report cannot have the metric, if it cannot. */
  public Optional<String> ruleAgainst(Metric metric) {
    Metric.MetricKind kind = metric.kind();
    String rule = null;
    if (kind == Metric.MetricKind.STORY_POSITION) {
      rule = "Snap does not document the reply for metrics per story position";
    } else if (granularity == Granularity.HOUR && kind == Metric.MetricKind.REACH) {
      rule = "Snap has no reach or frequency by the hour";
    } else if (granularity == Granularity.HOUR && kind == Metric.MetricKind.SKAD_NETWORK) {
      rule = "Snap has no SKAdNetwork metrics by the hour";
    } else if (level.isShownByAds() && kind == Metric.MetricKind.REACH) {
      rule = "Snap has no reach or frequency for creatives and media";
    } else if (kind == Metric.MetricKind.PRODUCT && dimension != Dimension.PRODUCT_TOPK) {
      rule = "Snap gives it only with the dimension product_topk";
    } else if (dimension != null && !dimension.mayAllow(metric)) {
      rule = "Snap does not allow it with the dimension " + dimension.label();
    } else if (level == Level.AD_ACCOUNT && !metric.summable()) {
      rule = "Snap gives only spend for an account, and this is not known to add up over campaigns";
    }
    return Optional.ofNullable(rule);
  }
}
