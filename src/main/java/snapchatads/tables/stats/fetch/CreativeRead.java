package snapchatads.tables.stats.fetch;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import snapchatads.api.error.SnapException;
import snapchatads.config.Settings;
import snapchatads.confirm.SpendDifference;
import snapchatads.tables.Scan;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ParallelLoads;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.merge.PageSet;
import snapchatads.tables.stats.model.AccountCalendar;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsQuery.StatsOwner;
import snapchatads.tables.stats.model.StatsRow;

/**
 * The rows of creatives or media. Snap has no breakdown by them, so each takes a request, and only
 * those are asked for whose ads have numbers. They need not add up to the account's spend, so they
 * are held against those ads: a day on which they show less is in doubt, and keeps its stored rows.
 */
final class CreativeRead implements AutoCloseable {
  /** So many are asked for on the suspicion that an ad once showed them. */
  private static final int MOST_GUESSES = 50;

  private static final int TRIED = 3;

  private final ReadCache snapshot;
  private final StatsQuery query;
  private final CreativeLinks links;
  private final AccountCalendar calendar;
  private final double tolerance;
  private final Queue<StatsPager> pagers = new ConcurrentLinkedQueue<>();

  /** By the ids that some ads show, those ads' spend on each day. */
  private final Map<Set<String>, Map<LocalDate, Long>> adSpend = new HashMap<>();

  private final Set<LocalDate> finalized = new HashSet<>();
  private final Map<String, CreativeAnswer> answers = new ConcurrentSkipListMap<>();
  private final Map<String, SnapException> refusals = new ConcurrentSkipListMap<>();

  /** What was found under ids that none of the ads shows today. */
  private final Map<LocalDate, Long> straySpend = new HashMap<>();

  private record CreativeAnswer(PageSet pages, Map<LocalDate, Long> spend) {
    static final CreativeAnswer NONE = new CreativeAnswer(PageSet.NONE, Map.of());

    long total() {
      return spend.values().stream().reduce(0L, Math::addExact);
    }
  }

  CreativeRead(ReadCache snapshot, StatsQuery query) {
    this.snapshot = snapshot;
    this.query = query;
    this.links = new CreativeLinks(snapshot, query.account(), query.report().level());
    this.calendar = AccountCalendar.of(snapshot, query);
    this.tolerance = snapshot.config().get(Settings.SPEND_TOLERANCE);
  }

  /** What tells which ads have numbers. A late conversion counts. */
  static StatsQuery adQuery(StatsQuery query) {
    List<Metric> telling = MetricCatalog.signsOfActivity(query.report().metrics().stream());
    return query.withoutEmptyRows().asking(Level.AD, query.report().granularity(), null, telling);
  }

  /** Hands on at least the rows of the {@code wanted} ids, or all rows if there are none. */
  void read(Set<String> wanted, Scan scan, StatsRow.Sink sink)
      throws SnapException, InterruptedException {
    Map<LocalDate, SpendDifference> inDoubt = new TreeMap<>();
    try (ConfirmedRead ads = ConfirmedRead.of(snapshot, adQuery(query))) {
      noteAds(ads);
      ads.differences().stream()
          .filter(day -> !day.isWithin(tolerance))
          .forEach(day -> inDoubt.put(day.date(), day));
    }
    if (!wanted.isEmpty() && idsOf(adSpend.keySet().stream()).containsAll(wanted)) {
      adSpend.keySet().removeIf(ids -> Collections.disjoint(ids, wanted));
    }
    ask(idsOf(adSpend.keySet().stream()));
    requireAnyAnswer();
    // Snap may lack a creative for a good reason, but not all of them without saying so.
    boolean mustHaveRows = !answers.isEmpty() && refusals.isEmpty();
    mend();
    boolean mute =
        mustHaveRows && answers.values().stream().allMatch(each -> each.spend().isEmpty());
    shortDays(mute).forEach(day -> inDoubt.putIfAbsent(day.date(), day));

    List<Metric> metrics = query.report().metrics();
    PageSet pages = pages();
    new Doubts(pages.refused(metrics)).add(inDoubt.values()).report(scan, query);
    pages.replay(
        metrics, bucket -> bucket.hasNumbers() || !inDoubt.containsKey(bucket.time().day()), sink);
  }

  /** Asks for a few, whether or not they delivered, and fails as {@link #read} would. */
  PageSet sample() throws SnapException, InterruptedException {
    ask(links.all().stream().limit(TRIED).toList());
    requireAnyAnswer();
    return pages();
  }

  private PageSet pages() {
    return answers.values().stream().map(CreativeAnswer::pages).reduce(PageSet.NONE, PageSet::and);
  }

  @Override
  public void close() {
    pagers.forEach(StatsPager::close);
  }

  private void noteAds(ConfirmedRead ads) throws SnapException, InterruptedException {
    Set<String> active = new HashSet<>();
    ads.replay(
        adQuery(query).report().metrics(),
        row -> {
          if (!row.isEmpty()) {
            active.add(row.id());
          }
        });
    Map<String, Set<String>> shown = active.isEmpty() ? Map.of() : links.shownBy(active);
    ads.replay(
        List.of(MetricCatalog.SPEND),
        row -> {
          Set<String> ids = shown.get(row.id());
          if (ids != null) {
            adSpend
                .computeIfAbsent(ids, unused -> new HashMap<>())
                .merge(row.day(), row.count(0), Math::addExact);
          }
          if (!query.isTimeseries() || calendar.isFinal(row, calendar.endOf(row.day()))) {
            finalized.add(row.day());
          }
        });
  }

  private void ask(Collection<String> ids) throws SnapException, InterruptedException {
    ParallelLoads.all(
        ids.stream().<ReadCache.Loader<CreativeAnswer>>map(id -> () -> ask(id)).toList());
  }

  /** Of two answers for one id, the later counts unless it has less spend. */
  private CreativeAnswer ask(String id) throws SnapException, InterruptedException {
    StatsPager pager = new StatsPager(snapshot, StatsPager.Effort.FULL);
    pagers.add(pager);
    try {
      PageSet pages =
          pager.read(query.withSpend().under(new StatsOwner(query.report().level(), id)));
      return answers.merge(
          id,
          new CreativeAnswer(pages, pages.spendByDay()),
          (first, second) -> second.total() >= first.total() ? second : first);
    } catch (SnapException e) {
      if (!e.isNoAccess() && e.kind() != SnapException.ErrorKind.REFUSED) {
        throw e;
      }
      refusals.put(id, e);
      return CreativeAnswer.NONE;
    }
  }

  /** One may be gone, or of a kind without stats. If Snap refuses them all, it is the request. */
  private void requireAnyAnswer() throws SnapException {
    for (SnapException refusal : refusals.values()) {
      if (answers.isEmpty() && refusal.kind() != SnapException.ErrorKind.NOT_FOUND) {
        throw refusal;
      }
    }
  }

  /**
   * Asks once more for those that fall short, and then for what their ads may have shown before.
   */
  private void mend() throws SnapException, InterruptedException {
    if (!isWorthMending()) {
      return;
    }
    Set<String> again =
        idsOf(
            adSpend.keySet().stream()
                .filter(ids -> finalized.stream().anyMatch(day -> lack(ids, day) > 0)));
    again.removeAll(refusals.keySet());
    ask(again);
    Set<String> asked = idsOf(adSpend.keySet().stream());
    Iterator<String> guesses =
        links.formerlyShown(calendar.end(query)).stream()
            .filter(id -> !asked.contains(id))
            .limit(MOST_GUESSES)
            .iterator();
    while (guesses.hasNext() && isWorthMending()) {
      String id = guesses.next();
      ask(id).spend().forEach((day, spend) -> straySpend.merge(day, spend, Math::addExact));
      // A wrong guess leaves no rows of zeros behind.
      answers.computeIfPresent(id, (unused, answer) -> answer.spend().isEmpty() ? null : answer);
    }
  }

  /** Today's numbers move between two requests. */
  private boolean isWorthMending() {
    LocalDate today = calendar.dayOf(snapshot.now());
    return shortDays(false).stream()
        .anyMatch(day -> !query.isTimeseries() || day.date().isBefore(today));
  }

  /**
   * The days on which less was found than the ads spent. More is no fault: a Story Ad has its
   * snaps.
   */
  private List<SpendDifference> shortDays(boolean withoutGoodReason) {
    Map<LocalDate, Long> expected = new TreeMap<>();
    adSpend
        .values()
        .forEach(days -> days.forEach((day, spend) -> expected.merge(day, spend, Math::addExact)));
    List<SpendDifference> days = new ArrayList<>();
    expected.forEach(
        (day, spend) -> {
          long lack = adSpend.keySet().stream().mapToLong(ids -> lack(ids, day)).sum();
          long found = spend - Math.max(0, lack - straySpend.getOrDefault(day, 0L));
          days.add(
              new SpendDifference(day, spend, found, withoutGoodReason && finalized.contains(day)));
        });
    days.removeIf(day -> day.isWithin(tolerance));
    return days;
  }

  /** How much less these have on a day than the ads that show them. */
  private long lack(Set<String> ids, LocalDate day) {
    long lack = adSpend.getOrDefault(ids, Map.of()).getOrDefault(day, 0L);
    for (String id : ids) {
      lack -= answers.getOrDefault(id, CreativeAnswer.NONE).spend().getOrDefault(day, 0L);
    }
    return Math.max(0, lack);
  }

  private static Set<String> idsOf(Stream<Set<String>> groups) {
    return groups.flatMap(Set::stream).collect(Collectors.toCollection(TreeSet::new));
  }
}
