package snapchatads.tables.stats.fetch;

import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.config.StatsRange;
import snapchatads.tables.accounts.EntityNames;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.AccountCalendar;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/**
 * Finds out cheaply where there is nothing to read, from totals by campaign. They have conversions
 * too, so a late one on a stopped campaign counts as activity. They are believed only where the
 * account's own spend bears them out, and all streams of an account share them.
 */
record ActivityProbe(ReadCache snapshot, StatsQuery query) {
  /** Nearer the end of the range than this, a look ahead costs more requests than it saves. */
  private static final int RECENT_DAYS = 120;

  /** The accounts for which a probe has failed slowly, and is not tried again. */
  private static final ReadCache.Slot<Set<String>> BROKEN =
      new ReadCache.Slot<>(ConcurrentHashMap::newKeySet);

  /** Whether the query's days lie in years or quarters in which the account has no numbers. */
  boolean isInIdleQuarters() throws SnapException, InterruptedException {
    DayRange days = query.days();
    DayRange range = StatsRange.configured(snapshot.config(), days.zone(), null, snapshot.now());
    if (!canBeSkipped() || days.last().isAfter(range.last().minusDays(RECENT_DAYS))) {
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

  /**
   * Whether the account has no numbers on the query's days. One that spent costs no request, since
   * its rows are held against the same figures.
   */
  boolean isAsleep() throws SnapException, InterruptedException {
    return canBeSkipped()
        && SpendWitness.days(snapshot, query).stream().allMatch(StatsRow::isEmpty)
        // Rows may be removed on this answer, and spend cannot vouch for conversions.
        && campaignsIn(totals(query.days()).omittingEmpty(false)).filter(Set::isEmpty).isPresent();
  }

  /** The campaigns that have numbers in the query's days; empty where that cannot be known. */
  Optional<Set<String>> campaigns() throws SnapException, InterruptedException {
    return campaignsIn(totals(query.days()));
  }

  private boolean canBeSkipped() {
    return query.omitEmpty() && query.report().granularity().isSeries();
  }

  private boolean isIdle(LocalDate first, Period length)
      throws SnapException, InterruptedException {
    DayRange block =
        StatsRange.possible(query.days().zone(), snapshot.now())
            .from(first)
            .through(first.plus(length).minusDays(1));
    StatsQuery totals = totals(block);
    SpendWitness witness = new SpendWitness(snapshot, totals, StatsPager.Effort.PROBE);
    return unlessFailing(() -> Optional.ofNullable(witness.read().get(0).values()[0]))
            .equals(Optional.of(0L))
        && campaignsIn(totals).filter(Set::isEmpty).isPresent();
  }

  private Optional<Set<String>> campaignsIn(StatsQuery totals)
      throws SnapException, InterruptedException {
    return unlessFailing(
        () ->
            CampaignStatsCache.use(
                snapshot, totals, StatsPager.Effort.PROBE, read -> activeIn(read, totals)));
  }

  private Optional<Set<String>> activeIn(ConfirmedRead read, StatsQuery totals)
      throws SnapException, InterruptedException {
    List<Metric> telling = MetricCatalog.signsOfActivity(query.report().metrics().stream());
    StatsRow own = read.witness().get(0);
    AccountCalendar calendar = AccountCalendar.of(snapshot, totals);
    // A small campaign could hide in the tolerance, which only days that still change need.
    boolean agrees =
        calendar.isFinal(own, calendar.end(totals))
            ? read.agreesWithin(0)
            : read.unconfirmedDays().isEmpty();
    if (!agrees || own.values()[0] == null || !read.pages().refused(telling).isEmpty()) {
      return Optional.empty();
    }
    Set<String> active = new TreeSet<>();
    Set<String> withFigures = new HashSet<>();
    read.replay(
        telling,
        row -> {
          if (!row.isEmpty()) {
            active.add(row.id());
          }
          if (row.values()[0] != null) {
            withFigures.add(row.id());
          }
        });
    // Where zeros were asked for, a reply without them says nothing.
    boolean silent =
        !totals.omitEmpty()
            && withFigures.isEmpty()
            && EntityNames.of(snapshot, query.account(), Level.CAMPAIGN).size() > 0;
    return silent ? Optional.empty() : Optional.of(active);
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

  /** With the metrics of every built-in stream, whichever of them asks first. */
  private StatsQuery totals(DayRange days) {
    Config config = snapshot.config();
    List<Metric> usual = new ArrayList<>(MetricCatalog.defaults());
    config.get(Settings.EXTRA_METRICS).forEach(name -> usual.add(MetricCatalog.named(name)));
    usual.removeAll(MetricCatalog.excluded(config));
    List<Metric> metrics =
        MetricCatalog.signsOfActivity(
            Stream.concat(usual.stream(), query.report().metrics().stream()));
    Granularity granularity =
        query.report().granularity() == Granularity.LIFETIME
            ? Granularity.LIFETIME
            : Granularity.TOTAL;
    return query
        .during(days)
        .omittingEmpty(true)
        .asking(Level.CAMPAIGN, granularity, null, metrics);
  }
}
