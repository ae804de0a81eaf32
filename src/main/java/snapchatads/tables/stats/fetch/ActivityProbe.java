package snapchatads.tables.stats.fetch;

import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.StatsRange;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.StatsQuery;

/**
 * Finds out cheaply where there is nothing to read, from totals by campaign. The totals are of the
 * query's own metrics, so a late conversion on a stopped campaign counts as activity.
 */
final class ActivityProbe {
  /** Nearer the end of the range than this, a look ahead costs more requests than it saves. */
  private static final int RECENT_DAYS = 120;

  private final ReadCache snapshot;
  private final StatsQuery query;

  ActivityProbe(ReadCache snapshot, StatsQuery query) {
    this.snapshot = snapshot;
    this.query = query;
  }

  /** Whether the query's days lie in years or quarters in which the account has no numbers. */
  boolean isIdle() throws SnapException, InterruptedException {
    DayRange days = query.days();
    DayRange range = StatsRange.configured(snapshot.config(), days.zone(), null, snapshot.now());
    if (!query.omitEmpty()
        || !query.report().granularity().isSeries()
        || days.last().isAfter(range.last().minusDays(RECENT_DAYS))) {
      return false;
    }
    // A window is shorter than a quarter, so its ends name all that it touches.
    for (LocalDate day : List.of(days.first(), days.last())) {
      if (!isIdle(day.withDayOfYear(1), Period.ofYears(1))
          && !isIdle(day.with(IsoFields.DAY_OF_QUARTER, 1), Period.ofMonths(3))) {
        return false;
      }
    }
    return true;
  }

  private boolean isIdle(LocalDate first, Period length)
      throws SnapException, InterruptedException {
    DayRange block =
        StatsRange.possible(query.days().zone(), snapshot.now())
            .from(first)
            .through(first.plus(length).minusDays(1));
    return campaignsIn(block).map(Set::isEmpty).orElse(false);
  }

  /** The campaigns that have numbers in the query's days; empty where that cannot be known. */
  Optional<Set<String>> campaigns() throws SnapException, InterruptedException {
    return query.omitEmpty() ? campaignsIn(query.days()) : Optional.empty();
  }

  private Optional<Set<String>> campaignsIn(DayRange days)
      throws SnapException, InterruptedException {
    List<Metric> telling = new ArrayList<>(List.of(MetricCatalog.IMPRESSIONS, MetricCatalog.SPEND));
    for (Metric metric : query.report().metrics()) {
      // There is no reach, ratio or product view without an impression.
      if (metric.kind() == Metric.MetricKind.UNKNOWN
          || (metric.summable() && metric.kind() != Metric.MetricKind.PRODUCT)) {
        telling.add(MetricCatalog.named(metric.field()));
      }
    }
    Granularity granularity =
        query.report().granularity() == Granularity.LIFETIME
            ? Granularity.LIFETIME
            : Granularity.TOTAL;
    Set<String> campaigns = new TreeSet<>();
    StatsQuery totals = query.during(days).asking(Level.CAMPAIGN, granularity, null, telling);
    try {
      CampaignStatsCache.read(
          snapshot,
          totals,
          totals.report().metrics(),
          row -> {
            if (!row.isEmpty()) {
              campaigns.add(row.id());
            }
          });
      return Optional.of(campaigns);
    } catch (SnapException e) {
      return switch (e.kind()) {
        case REFUSED, TOO_LARGE -> Optional.empty();
        default -> throw e;
      };
    }
  }
}
