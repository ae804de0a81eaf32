package snapchatads.tables.stats.fetch;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.StatsRange;
import snapchatads.tables.cache.Memo;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.BucketTime;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/**
 * The figure that a query's rows are held against: its parent's own spend, from the plainest
 * request that Snap documents. Each day is asked for by the first query that needs it, and once
 * more by the first that doubts it.
 */
public final class SpendWitness {
  private static final ReadCache.Slot<Map<SpendKey, NavigableMap<LocalDate, SpendReply>>> REPLIES =
      new ReadCache.Slot<>(ConcurrentHashMap::new);
  private static final List<Metric> SPEND = List.of(MetricCatalog.SPEND);
  private static final long ABSENT = Long.MIN_VALUE;

  /**
   * @param total the days of a total, which is filed under the last of them
   */
  private record SpendKey(
      String ownerId,
      Granularity granularity,
      @Nullable DayRange total,
      StatsPager.Effort effort,
      boolean fresh) {}

  private record SpendReply(DayRange days, Memo<SpendFigures> figures) {}

  @SuppressWarnings("ArrayRecordComponent") // Years of many accounts stay in the heap.
  private record SpendFigures(long[] byDay, @Nullable Instant finalUntil) {}

  private final ReadCache snapshot;
  private final StatsQuery query;
  private final StatsPager.Effort effort;
  private final boolean sumsDays;

  SpendWitness(ReadCache snapshot, StatsQuery held, StatsPager.Effort effort) {
    Granularity granularity = held.report().granularity();
    this.snapshot = snapshot;
    this.query =
        held.asking(
            held.parent().level(),
            held.isTimeseries() ? Granularity.DAY : granularity.atSnap(),
            null,
            SPEND);
    this.effort = granularity.isSeries() ? StatsPager.Effort.FULL : effort;
    SpendKey daily =
        new SpendKey(held.parent().id(), Granularity.DAY, null, StatsPager.Effort.FULL, false);
    this.sumsDays =
        granularity.atSnap() == Granularity.TOTAL
            && held.days().dates().allMatch(day -> replyFor(daily, day) != null);
  }

  /**
   * The parent's spend on each of the query's days, whatever its granularity. See {@link #read}.
   */
  public static List<StatsRow> days(ReadCache snapshot, StatsQuery query)
      throws SnapException, InterruptedException {
    return daily(snapshot, query).read();
  }

  private static SpendWitness daily(ReadCache snapshot, StatsQuery query) {
    StatsQuery daily = query.asking(query.parent().level(), Granularity.DAY, null, SPEND);
    return new SpendWitness(snapshot, daily, StatsPager.Effort.FULL);
  }

  /** A total's bounds are instants, and only a daily reply says where Snap's days begin. */
  static void learnBounds(ReadCache snapshot, StatsQuery query)
      throws SnapException, InterruptedException {
    if (query.report().granularity().isPeriod()) {
      claimDaysAround(snapshot, query);
    }
    if (query.report().granularity().atSnap() == Granularity.TOTAL) {
      List<DayRange> windows = query.days().windows(Granularity.DAY);
      days(snapshot, query.during(windows.get(0)));
      days(snapshot, query.during(windows.get(windows.size() - 1)));
    }
  }

  /**
   * A period is held against the sum of its days. They are asked for in the windows of a daily
   * stream's first run, so that such streams and neighbouring periods share the requests.
   */
  private static void claimDaysAround(ReadCache snapshot, StatsQuery period) {
    DayRange daily =
        StatsRange.configured(
            snapshot.config(), period.days().zone(), period.account().createdAt(), snapshot.now());
    DayRange all = daily.widened(period.report().granularity(), snapshot.now());
    Stream.of(all.through(daily.first().minusDays(1)), all.from(daily.first()))
        .flatMap(part -> part.windows(Granularity.DAY).stream())
        .filter(period.days()::overlaps)
        .forEach(window -> daily(snapshot, period.during(window)).claim(false));
  }

  /** A row for each day, or one for a total. Its one value is null where Snap gave none. */
  List<StatsRow> read() throws SnapException, InterruptedException {
    if (!sumsDays) {
      claim(false);
    }
    List<StatsRow> rows = new ArrayList<>();
    for (LocalDate day : bucketDays().dates().toList()) {
      if (bucketDays().only(day).isEmpty()) {
        continue;
      }
      StatsRow first =
          sumsDays ? sumOfDays() : row(Objects.requireNonNull(replyFor(key(false), day)), day);
      SpendReply again = replyFor(key(true), day);
      StatsRow fresh = again == null ? first : rowOr(first, again);
      // Numbers do not come from nowhere, but a reply may lack them.
      rows.add(fresh.isEmpty() && first.values()[0] != null ? first : fresh);
    }
    return rows;
  }

  /** Has the next {@link #read} ask once more for these days, unless that was done before. */
  void doubt(DayRange days) {
    new SpendWitness(snapshot, query.during(days), effort).claim(true);
  }

  private StatsRow sumOfDays() throws SnapException, InterruptedException {
    List<StatsRow> days = days(snapshot, query);
    StatsRow sum = row(query.days().last(), ABSENT, days.get(days.size() - 1).finalUntil());
    days.forEach(sum::addCounts);
    return sum;
  }

  private StatsRow rowOr(StatsRow first, SpendReply again)
      throws SnapException, InterruptedException {
    try {
      return row(again, first.day());
    } catch (SnapException e) {
      StatsPager.tolerate(e);
      return first;
    }
  }

  private StatsRow row(SpendReply reply, LocalDate day) throws SnapException, InterruptedException {
    SpendFigures figures = reply.figures().get(() -> fetch(reply.days()));
    return row(day, figures.byDay()[reply.days().indexOf(day)], figures.finalUntil());
  }

  private StatsRow row(LocalDate day, long spend, @Nullable Instant finalUntil) {
    @Nullable Object[] values = {spend == ABSENT ? null : spend};
    return new StatsRow(
        query.parent().id(), new BucketTime(day, null), List.of(), values, finalUntil);
  }

  private SpendFigures fetch(DayRange days) throws SnapException, InterruptedException {
    List<StatsRow> rows = new ArrayList<>();
    try (StatsPager pager = new StatsPager(snapshot, effort)) {
      pager.read(isDaily() ? query.during(days) : query).replay(SPEND, bucket -> true, rows::add);
    }
    long[] byDay = new long[(int) days.count()];
    Arrays.fill(byDay, ABSENT);
    for (StatsRow row : rows) {
      byDay[days.indexOf(row.day())] = row.values()[0] instanceof Long spend ? spend : ABSENT;
    }
    return new SpendFigures(byDay, rows.isEmpty() ? null : rows.get(0).finalUntil());
  }

  /** Plans requests for the days that have none yet. */
  private void claim(boolean fresh) {
    NavigableMap<LocalDate, SpendReply> replies = replies(key(fresh));
    synchronized (replies) {
      for (DayRange rest = bucketDays(); !rest.isEmpty(); ) {
        SpendReply reply = replyFor(key(fresh), rest.first());
        if (reply == null) {
          LocalDate taken =
              Objects.requireNonNullElse(replies.higherKey(rest.first()), LocalDate.MAX);
          reply = new SpendReply(rest.firstWindow().through(taken.minusDays(1)), new Memo<>());
          replies.put(rest.first(), reply);
        }
        rest = rest.from(reply.days().last().plusDays(1));
      }
    }
  }

  private @Nullable SpendReply replyFor(SpendKey key, LocalDate day) {
    Map.Entry<LocalDate, SpendReply> floor = replies(key).floorEntry(day);
    return floor != null && floor.getValue().days().contains(day) ? floor.getValue() : null;
  }

  private NavigableMap<LocalDate, SpendReply> replies(SpendKey key) {
    return snapshot.get(REPLIES).computeIfAbsent(key, unused -> new ConcurrentSkipListMap<>());
  }

  private SpendKey key(boolean fresh) {
    return new SpendKey(
        query.parent().id(),
        query.report().granularity(),
        isDaily() ? null : query.days(),
        effort,
        fresh);
  }

  private DayRange bucketDays() {
    return isDaily() ? query.days() : query.days().only(query.days().last());
  }

  private boolean isDaily() {
    return query.report().granularity() == Granularity.DAY;
  }
}
