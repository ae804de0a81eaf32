package snapchatads.report;

import org.jspecify.annotations.Nullable;

/**
 * The sums of one campaign, country or the like, in a period and in the one before.
 *
 * @param id null for the spend that has no creative or URL
 * @param campaign the name of the campaign that an ad squad or ad is in
 */
public record ReportLine(
    @Nullable String id,
    @Nullable String name,
    @Nullable String campaign,
    MetricSums current,
    MetricSums previous) {
  public static final ReportLine EMPTY =
      new ReportLine(null, null, null, MetricSums.ZERO, MetricSums.ZERO);

  /** Keeps this line's names. */
  public ReportLine plus(ReportLine other) {
    return new ReportLine(
        id, name, campaign, current.plus(other.current), previous.plus(other.previous));
  }
}
