package snapchatads.tables.stats.fetch;

import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.StatsRange;
import snapchatads.config.value.Attribution;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.Memo;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.AccountCalendar;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/**
 * Finds out cheaply where there is nothing to read, from totals by campaign. The totals are of the
 * query's own metrics, so a late conversion on a stopped campaign counts as activity. They are
 * believed only where the account's own spend bears them out.
 */
final class ActivityProbe {
  /** Nearer the end of the range than this, a look ahead costs more requests than it saves. */
  private static final int RECENT_DAYS = 120;

  private static final ReadCache.Slot<Memo.ByKey<ProbeKey, Optional<Set<String>>>> ANSWERS =
      new ReadCache.Slot<>(Memo.ByKey::new);

  /** The accounts for which a probe has failed slowly, and is not tried again. */
  private static final ReadCache.Slot<Set<String>> BROKEN =
      new ReadCache.Slot<>(ConcurrentHashMap::newKeySet);

  private record ProbeKey(
      String accountId,
      Granularity granularity,
      DayRange days,
      Attribution attribution,
      Set<Metric> metrics) {}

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
    StatsQuery totals = totals(block);
    return unlessFailing(
                () ->
                    Optional.of(
                        new SpendWitness(snapshot, totals, StatsPager.Effort.PROBE).read().get(0)))
            .filter(own -> Objects.equals(own.values()[0], 0L))
            .isPresent()
        && campaignsIn(totals).filter(Set::isEmpty).isPresent();
  }

  /** The campaigns that have numbers in the query's days; empty where that cannot be known. */
  Optional<Set<String>> campaigns() throws SnapException, InterruptedException {
    return campaignsIn(totals(query.days()));
  }

  private Optional<Set<String>> campaignsIn(StatsQuery totals)
      throws SnapException, InterruptedException {
    ReportDefinition report = totals.report();
    ProbeKey key =
        new ProbeKey(
            totals.accountId(),
            report.granularity(),
            totals.days(),
            report.attribution(),
            Set.copyOf(report.metrics()));
    return snapshot.get(ANSWERS).get(key, () -> unlessFailing(() -> fetchCampaigns(totals)));
  }

  private Optional<Set<String>> fetchCampaigns(StatsQuery totals)
      throws SnapException, InterruptedException {
    try (ConfirmedRead read = ConfirmedRead.of(snapshot, totals, StatsPager.Effort.PROBE)) {
      StatsRow own = read.witness().get(0);
      AccountCalendar calendar = AccountCalendar.of(snapshot, totals);
      // A small campaign could hide in the tolerance, which only days that still change need.
      boolean agrees =
          calendar.isFinal(own, calendar.end(totals))
              ? read.agreesWithin(0)
              : read.unconfirmedDays().isEmpty();
      if (!agrees || own.values()[0] == null) {
        return Optional.empty();
      }
      Set<String> campaigns = new TreeSet<>();
      read.replay(
          totals.report().metrics(),
          row -> {
            if (!row.isEmpty()) {
              campaigns.add(row.id());
            }
          });
      return Optional.of(campaigns);
    }
  }

  private <T> Optional<T> unlessFailing(ReadCache.Loader<Optional<T>> probe)
      throws SnapException, InterruptedException {
    Set<String> broken = snapshot.get(BROKEN);
    try {
      return broken.contains(query.accountId()) ? Optional.empty() : probe.load();
    } catch (SnapException e) {
      StatsPager.tolerate(e);
      if (e.kind() != SnapException.ErrorKind.REFUSED) {
        broken.add(query.accountId());
      }
      return Optional.empty();
    }
  }

  private StatsQuery totals(DayRange days) {
    List<Metric> telling = new ArrayList<>(MetricCatalog.ESSENTIAL);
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
    return query.during(days).withoutEmptyRows().asking(Level.CAMPAIGN, granularity, null, telling);
  }
}
