package snapchatads.tables.stats.fetch;

import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.DaySet;
import snapchatads.calendar.Granularity;
import snapchatads.config.Settings;
import snapchatads.confirm.SpendDifference;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.merge.PageSet;
import snapchatads.tables.stats.model.AccountCalendar;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/**
 * A query's rows, held against the {@link SpendWitness} before any is handed on. Days that differ
 * are asked for in further ways, and each keeps the answer that comes nearest.
 */
final class ConfirmedRead implements AutoCloseable {
  /** So many entities may be asked for one by one on a mere suspicion. */
  private static final int FEW_ENTITIES = 10;

  private final ReadCache snapshot;
  private final StatsQuery query;
  private final StatsPager pager;
  private final SpendWitness witness;
  private final AccountCalendar calendar;
  private final double tolerance;
  private final boolean isSeries;
  private final boolean isSplit;

  private List<StatsRow> own = List.of();
  private PageSet pages = PageSet.NONE;
  private Map<LocalDate, Long> spend = Map.of();
  private Predicate<LocalDate> shouldHaveSplitRows = day -> true;

  private ConfirmedRead(ReadCache snapshot, StatsQuery asked, StatsPager.Effort effort) {
    this.snapshot = snapshot;
    this.query = asked.withSpend();
    this.pager = new StatsPager(snapshot, effort);
    this.witness = new SpendWitness(snapshot, query, effort);
    this.calendar = AccountCalendar.of(snapshot, query);
    this.tolerance = snapshot.config().get(Settings.SPEND_TOLERANCE);
    this.isSeries = query.report().granularity().isSeries();
    this.isSplit = query.report().dimension() != null;
  }

  static ConfirmedRead of(ReadCache snapshot, StatsQuery query)
      throws SnapException, InterruptedException {
    return of(snapshot, query, StatsPager.Effort.FULL);
  }

  static ConfirmedRead of(ReadCache snapshot, StatsQuery query, StatsPager.Effort effort)
      throws SnapException, InterruptedException {
    ConfirmedRead read = new ConfirmedRead(snapshot, query, effort);
    try {
      read.run();
      return read;
    } catch (Throwable failure) {
      read.close();
      throw failure;
    }
  }

  /** What the rows were held against. */
  List<StatsRow> witness() {
    return own;
  }

  /** As {@link SpendWarning#differences}. */
  List<SpendDifference> differences() {
    return days(
        day ->
            !day.isWithin(tolerance) || (day.isFinal() && day.streamSpend() != day.accountSpend()));
  }

  DaySet unconfirmedDays() {
    return dates(day -> !day.isWithin(tolerance));
  }

  boolean agreesWithin(double fraction) {
    return days(day -> !day.isWithin(fraction)).isEmpty();
  }

  PageSet pages() {
    return pages;
  }

  /** Hands on the rows, but for those of a day in doubt that could zero a good row. */
  void replay(List<Metric> metrics, StatsRow.Sink sink) throws SnapException, InterruptedException {
    DaySet unconfirmed = unconfirmedDays();
    DaySet finalized = dates(SpendDifference::isFinal);
    pages.replay(
        metrics,
        bucket -> {
          LocalDate day = bucket.time().day();
          return !unconfirmed.contains(day)
              || (finalized.contains(day) ? bucket.spend() != 0 : bucket.hasNumbers());
        },
        sink);
  }

  @Override
  public void close() {
    pager.close();
  }

  private void run() throws SnapException, InterruptedException {
    // The witness also says where the days, and so the hours, begin.
    if (!query.isBrokenDown() && query.report().granularity() != Granularity.HOUR) {
      take(routes(query.days()).shortest());
      return;
    }
    own = witness.read();
    take(routes(query.days()).shortest());
    try {
      if (isSplit) {
        consultPlainRead();
      }
      askWitnessAgain();
      askAgain();
      if (!isSplit && query.isBrokenDown()) {
        askForDeleted();
      }
    } catch (SnapException e) {
      // The days then stay in doubt, with the rows that came.
      StatsPager.tolerate(e);
    }
  }

  private void consultPlainRead() throws SnapException, InterruptedException {
    BreakdownRoutes routes = routes(query.days());
    boolean addsUp =
        own.stream().allMatch(day -> day.count(0) == spend.getOrDefault(day.day(), 0L));
    Set<String> missing = addsUp ? new TreeSet<>() : routes.unlisted(pages, pages.paged());
    if (missing.isEmpty() && days(day -> day.streamSpend() != day.accountSpend()).isEmpty()) {
      return;
    }
    DimensionEvidence evidence = DimensionEvidence.of(snapshot, query);
    shouldHaveSplitRows = evidence.days()::contains;
    missing.retainAll(evidence.ids());
    if (missing.size() > FEW_ENTITIES) {
      missing.retainAll(routes.unlisted(pages, false));
    }
    PageSet all = pages;
    for (String id : missing) {
      all = all.and(routes.under(query.report().level(), id).orElse(PageSet.NONE));
    }
    take(all);
  }

  private void askWitnessAgain() throws SnapException, InterruptedException {
    DaySet days = unconfirmedDays();
    if (!days.isEmpty()) {
      witness.doubt(span(days));
      own = witness.read();
    }
  }

  // An entity that shifts between pages is missed, however little it spent.
  private void askAgain() throws SnapException, InterruptedException {
    DaySet days =
        dates(
            day ->
                !day.isWithin(tolerance)
                    || pages.overlapping()
                    || (pages.paged() && isSettled(day) && day.streamSpend() < day.accountSpend()));
    if (days.isEmpty()) {
      return;
    }
    boolean differed = !unconfirmedDays().isEmpty();
    // Today may merely have moved on. Any other fault casts doubt on days without spend, too.
    LocalDate last = query.days().last();
    boolean drifted =
        days.count() == 1
            && days.without(dates(this::isSettled)).contains(last)
            && spend.containsKey(last);
    BreakdownRoutes routes = routes(drifted ? span(days) : query.days());
    takeNearest(routes.documented());
    if (differed && !drifted && unconfirmedDays().isEmpty()) {
      routes.preferDocumented();
    }
  }

  /**
   * Each day gets the entities of both answers, unless one alone is nearer, or as near while the
   * other has numbers that cannot be true.
   */
  private void takeNearest(PageSet again) {
    Map<LocalDate, Long> second = again.spendByDay();
    Map<LocalDate, Long> united = again.and(pages).spendByDay();
    boolean firstExceeds = exceeds(spend);
    boolean unite =
        isSplit || spend.isEmpty() || second.isEmpty() || firstExceeds == exceeds(second);
    Set<LocalDate> firstAlone = new HashSet<>();
    Set<LocalDate> secondAlone = new HashSet<>();
    for (StatsRow day : own) {
      long ofFirst = distance(day, spend);
      long ofSecond = distance(day, second);
      long nearer = Math.min(ofFirst, ofSecond);
      if (nearer < distance(day, united) || (nearer == distance(day, united) && !unite)) {
        boolean first = ofFirst == ofSecond ? !firstExceeds : ofFirst < ofSecond;
        (first ? firstAlone : secondAlone).add(day.day());
      }
    }
    take(again.without(firstAlone).and(pages.without(secondAlone)));
  }

  private boolean exceeds(Map<LocalDate, Long> answer) {
    return own.stream()
        .filter(day -> isSettled(compare(day)))
        .map(
            day ->
                new SpendDifference(
                    day.day(), day.count(0), answer.getOrDefault(day.day(), 0L), true))
        .anyMatch(day -> day.streamSpend() > day.accountSpend() && !day.isWithin(tolerance));
  }

  // An answer without numbers wins only on the word of a witness that is not just as empty.
  private long distance(StatsRow day, Map<LocalDate, Long> answer) {
    Long amount = answer.get(day.day());
    if (amount != null) {
      return isSplit ? 0 : Math.abs(amount - day.count(0));
    }
    boolean idle = Objects.equals(day.values()[0], 0L) && !own.stream().allMatch(StatsRow::isEmpty);
    return idle ? 0 : Long.MAX_VALUE;
  }

  // Snap does not say whether a breakdown holds deleted entities.
  private void askForDeleted() throws SnapException, InterruptedException {
    DaySet days = dates(day -> fallsShort(day, tolerance));
    if (days.isEmpty()) {
      return;
    }
    BreakdownRoutes routes = routes(query.days());
    Set<String> deleted = routes.unlisted(pages, false);
    if (deleted.size() > FEW_ENTITIES) {
      routes(span(days)).dropIdle(deleted);
    }
    // Days that still change may never agree, so they are not worth a long search.
    boolean few = deleted.size() <= FEW_ENTITIES;
    for (String id : deleted) {
      if (days(day -> days.contains(day.date()) && fallsShort(day, 0) && (few || isSettled(day)))
          .isEmpty()) {
        return;
      }
      PageSet found = routes.under(query.report().level(), id).orElse(PageSet.NONE);
      if (!found.spendByDay().isEmpty()) {
        take(pages.and(found));
      }
    }
  }

  private static boolean fallsShort(SpendDifference day, double tolerance) {
    return day.streamSpend() < day.accountSpend() && !day.isWithin(tolerance);
  }

  /** Nearly all of a total lies in the past. */
  private boolean isSettled(SpendDifference day) {
    return day.isFinal() || !isSeries;
  }

  private void take(PageSet answer) {
    pages = answer;
    spend = answer.spendByDay();
  }

  private List<SpendDifference> days(Predicate<SpendDifference> which) {
    return own.stream().map(this::compare).filter(which).toList();
  }

  private DaySet dates(Predicate<SpendDifference> which) {
    return DaySet.of(days(which).stream().map(SpendDifference::date));
  }

  private SpendDifference compare(StatsRow witnessed) {
    LocalDate day = witnessed.day();
    long rows = spend.getOrDefault(day, 0L);
    if (isSplit && (spend.containsKey(day) || !shouldHaveSplitRows.test(day))) {
      rows = witnessed.count(0);
    }
    boolean isFinal = isSeries ? calendar.isFinal(witnessed, calendar.endOf(day)) : rows == 0;
    return new SpendDifference(day, witnessed.count(0), rows, isFinal);
  }

  private DayRange span(DaySet days) {
    return query.isTimeseries() ? days.span(query.days().zone()) : query.days();
  }

  private BreakdownRoutes routes(DayRange days) {
    return new BreakdownRoutes(snapshot, pager, query.during(days));
  }
}
