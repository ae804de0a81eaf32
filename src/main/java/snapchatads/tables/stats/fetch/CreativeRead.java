package snapchatads.tables.stats.fetch;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.config.Settings;
import snapchatads.confirm.SpendDifference;
import snapchatads.support.Parallel;
import snapchatads.tables.Scan;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.lists.CachedList;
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
  private static final int REQUESTS_AT_ONCE = 8;

  /** So many are asked for on the suspicion that an ad once showed them. */
  private static final int MOST_GUESSES = 50;

  private static final int TRIED = 3;

  private final ReadCache snapshot;
  private final StatsQuery query;
  private final CreativeLinks links;
  private final AccountCalendar calendar;
  private final double tolerance;
  private final Queue<StatsPager> pagers = new ConcurrentLinkedQueue<>();

  private final List<Metric> telling;

  /**
   * Figures are arrays, since thousands of creatives have them in several windows at once. They
   * hold each of these days' spend, and then its conversions, which a former creative can have
   * without spend.
   */
  private final DayRange days;

  /** By the ids that some ads show, those ads' figures. */
  private final Map<Set<String>, long[]> ofAds = new HashMap<>();

  private final Set<LocalDate> finalized = new HashSet<>();
  private final Map<String, CreativeAnswer> answers = new ConcurrentSkipListMap<>();
  private final Map<String, SnapException> refusals = new ConcurrentSkipListMap<>();

  /** The ids that none of the ads shows today, and that were asked for on suspicion. */
  private final Set<String> guessed = new HashSet<>();

  @SuppressWarnings("ArrayRecordComponent") // Answers are never compared.
  private record CreativeAnswer(PageSet pages, long[] figures, boolean hasNumbers) {
    long total() {
      return Arrays.stream(figures).reduce(0L, Math::addExact);
    }
  }

  CreativeRead(ReadCache snapshot, StatsQuery query) {
    this.snapshot = snapshot;
    this.query = query;
    this.links = new CreativeLinks(snapshot, query.account(), query.report().level());
    this.calendar = AccountCalendar.of(snapshot, query);
    this.tolerance = snapshot.config().get(Settings.SPEND_TOLERANCE);
    this.telling = adQuery(query).report().metrics();
    this.days = query.isTimeseries() ? query.days() : query.days().only(query.days().last());
  }

  /** What tells which ads have numbers. A late conversion counts. */
  static StatsQuery adQuery(StatsQuery query) {
    List<Metric> telling = MetricCatalog.signsOfActivity(query.report().metrics().stream());
    return query.omittingEmpty(true).asking(Level.AD, query.report().granularity(), null, telling);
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
    Set<String> shown = idsOf(ofAds.keySet().stream());
    if (!wanted.isEmpty() && shown.containsAll(wanted)) {
      ofAds.keySet().removeIf(ids -> Collections.disjoint(ids, wanted));
    }
    ask(idsOf(ofAds.keySet().stream()));
    requireAnyAnswer();
    // Snap may lack a creative for a good reason, but not all of them without saying so.
    boolean mustHaveRows = !answers.isEmpty() && refusals.isEmpty();
    mend(shown);
    boolean mute = mustHaveRows && answers.values().stream().noneMatch(CreativeAnswer::hasNumbers);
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
        telling,
        row -> {
          if (!row.isEmpty()) {
            active.add(row.id());
          }
        });
    Map<String, Set<String>> shown = active.isEmpty() ? Map.of() : links.shownBy(active);
    ads.replay(
        telling,
        row -> {
          Set<String> ids = shown.get(row.id());
          if (ids != null) {
            count(row, ofAds.computeIfAbsent(ids, unused -> noFigures()));
          }
          if (!query.isTimeseries() || calendar.isFinal(row, calendar.endOf(row.day()))) {
            finalized.add(row.day());
          }
        });
  }

  private long[] noFigures() {
    return new long[2 * (int) days.count()];
  }

  private int spendOn(LocalDate day) {
    return 2 * days.indexOf(day);
  }

  private int conversionsOn(LocalDate day) {
    return spendOn(day) + 1;
  }

  private void count(StatsRow row, long[] figures) {
    for (int i = 0; i < telling.size(); i++) {
      boolean isSpend = telling.get(i).equals(MetricCatalog.SPEND);
      if (isSpend || MetricCatalog.isEventCount(telling.get(i))) {
        int place = isSpend ? spendOn(row.day()) : conversionsOn(row.day());
        figures[place] = Math.addExact(figures[place], row.count(i));
      }
    }
  }

  private void ask(Collection<String> ids) throws SnapException, InterruptedException {
    Parallel.map(ids, REQUESTS_AT_ONCE, this::ask);
  }

  /** Of two answers for one id, the later counts unless it has less. */
  private CreativeAnswer ask(String id) throws SnapException, InterruptedException {
    StatsPager pager = new StatsPager(snapshot, StatsPager.Effort.FULL);
    pagers.add(pager);
    try {
      PageSet pages =
          pager.read(query.withSpend().under(new StatsOwner(query.report().level(), id)));
      long[] figures = noFigures();
      AtomicBoolean hasNumbers = new AtomicBoolean();
      pages.replay(
          telling,
          bucket -> true,
          row -> {
            if (!row.isEmpty()) {
              count(row, figures);
              hasNumbers.set(true);
            }
          });
      return answers.merge(
          id,
          new CreativeAnswer(pages, figures, hasNumbers.get()),
          (first, second) -> second.total() >= first.total() ? second : first);
    } catch (SnapException e) {
      if (!CachedList.isRefusal(e)) {
        throw e;
      }
      refusals.put(id, e);
      return new CreativeAnswer(PageSet.NONE, noFigures(), false);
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
  private void mend(Set<String> shown) throws SnapException, InterruptedException {
    if (!isWorthMending()) {
      return;
    }
    Set<String> again =
        idsOf(
            ofAds.keySet().stream()
                .filter(ids -> Arrays.stream(lackOf(ids)).anyMatch(lack -> lack > 0)));
    again.removeAll(refusals.keySet());
    ask(again);

    List<String> guesses =
        links.formerlyShown(calendar.end(query)).stream()
            .filter(id -> !shown.contains(id))
            .limit(MOST_GUESSES)
            .toList();
    guess(guesses);
    // The likeliest and those with numbers get a second chance, as the others did.
    guess(
        Stream.concat(guesses.stream().filter(answers::containsKey), guesses.stream().limit(TRIED))
            .distinct()
            .filter(id -> !refusals.containsKey(id))
            .toList());
  }

  private void guess(List<String> ids) throws SnapException, InterruptedException {
    for (Iterator<String> rest = ids.iterator(); rest.hasNext() && isWorthMending(); ) {
      String id = rest.next();
      guessed.add(id);
      ask(id);
      // A wrong guess leaves no rows of zeros behind.
      answers.computeIfPresent(id, (unused, answer) -> answer.hasNumbers() ? answer : null);
    }
  }

  /** Conversions can lag until their day is finalized. */
  private boolean isWorthMending() {
    long[] expected = expected();
    long[] lack = lack();
    return shortDays(false).stream().anyMatch(day -> !mayHaveDrifted(day.date()))
        || finalized.stream()
            .map(this::conversionsOn)
            .anyMatch(place -> lack[place] > tolerance * expected[place]);
  }

  /** Today's spend moves between two requests, but that leaves no ad's creative without any. */
  private boolean mayHaveDrifted(LocalDate day) {
    int spend = spendOn(day);
    return query.isTimeseries()
        && day.equals(calendar.dayOf(snapshot.now()))
        && ofAds.entrySet().stream()
            .allMatch(ads -> lackOf(ads.getKey())[spend] < Math.max(1, ads.getValue()[spend]));
  }

  /** Those with less spend than the ads had. More is no fault: a Story Ad has its snaps. */
  private List<SpendDifference> shortDays(boolean withoutGoodReason) {
    long[] expected = expected();
    long[] lack = lack();
    return days.dates()
        .map(
            day -> {
              long spend = expected[spendOn(day)];
              boolean isFinal = withoutGoodReason && finalized.contains(day);
              return new SpendDifference(day, spend, spend - lack[spendOn(day)], isFinal);
            })
        .filter(day -> !day.isWithin(tolerance))
        .toList();
  }

  private long[] expected() {
    long[] expected = noFigures();
    ofAds.values().forEach(figures -> addTo(expected, figures));
    return expected;
  }

  /** What the ads have, and no answer so far accounts for. */
  private long[] lack() {
    long[] lack = noFigures();
    ofAds.keySet().forEach(ids -> addTo(lack, lackOf(ids)));
    return less(lack, guessed);
  }

  private long[] lackOf(Set<String> ids) {
    return less(Objects.requireNonNull(ofAds.get(ids)).clone(), ids);
  }

  private long[] less(long[] lack, Set<String> found) {
    found.stream()
        .map(answers::get)
        .filter(Objects::nonNull)
        .forEach(answer -> takeFrom(lack, answer.figures()));
    return lack;
  }

  private static void addTo(long[] sums, long[] figures) {
    Arrays.setAll(sums, place -> Math.addExact(sums[place], figures[place]));
  }

  private static void takeFrom(long[] lack, long[] found) {
    Arrays.setAll(lack, place -> Math.max(0, lack[place] - found[place]));
  }

  private static Set<String> idsOf(Stream<Set<String>> groups) {
    return groups.flatMap(Set::stream).collect(Collectors.toCollection(TreeSet::new));
  }
}
