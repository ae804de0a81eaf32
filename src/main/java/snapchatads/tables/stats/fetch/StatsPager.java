package snapchatads.tables.stats.fetch;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.api.error.SnapException;
import snapchatads.api.request.Page;
import snapchatads.api.request.Request;
import snapchatads.api.retry.RateLimiter.Urgency;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.Settings;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.merge.PageSet;
import snapchatads.tables.stats.model.AccountCalendar;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.parse.StatsPage;
import snapchatads.tables.stats.parse.StatsParser;

/**
 * Fetches the pages that answer queries, and keeps them until it is closed. It asks for less where
 * Snap finds a query too large, fewer days first and then fewer entities, and leaves out the
 * metrics that Snap refuses.
 */
final class StatsPager implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StatsPager.class);
  private static final ReadCache.Slot<Map<RequestShape, Capacity>> CAPACITIES =
      new ReadCache.Slot<>(ConcurrentHashMap::new);
  private static final int MOST_ENTITIES = 200;

  /** How hard to try. */
  enum Effort {
    FULL,
    /** The answer only saves requests, and so is not worth many retries. */
    PROBE,
    /** One entity of the first page, to see whether Snap takes the request. */
    SAMPLE
  }

  private record Size(long days, int entities) {
    Size min(Size other) {
      return new Size(Math.min(days, other.days), Math.min(entities, other.entities));
    }

    boolean isSplittable() {
      return days > 1 || entities > 1;
    }

    Size smaller() {
      return days > 1 ? new Size((days + 1) / 2, entities) : new Size(1, Math.max(1, entities / 4));
    }
  }

  /**
   * How much Snap can answer, so that later windows need not find out again. A stall or a few 5xx
   * look like too much as well, so the size grows back: it would otherwise dwindle over a long run.
   */
  private static final class Capacity {
    private static final int ANSWERS_BEFORE_GROWTH = 16;

    private final Deque<Size> larger = new ArrayDeque<>();
    private Size size;
    private int answers;

    Capacity(Size size) {
      this.size = size;
    }

    synchronized Size size() {
      return size;
    }

    synchronized void lowerTo(Size most) {
      answers = 0;
      if (!size.min(most).equals(size)) {
        larger.push(size);
        size = size.min(most);
      }
    }

    synchronized void answered() {
      if (!larger.isEmpty() && ++answers == ANSWERS_BEFORE_GROWTH) {
        answers = 0;
        size = larger.pop();
      }
    }
  }

  private final ReadCache snapshot;
  private final Effort effort;
  private final List<StatsPage> kept = new ArrayList<>();
  // Snap may refuse a metric for some days only, so each window finds out for itself.
  private final Set<Metric> refused = new HashSet<>();

  StatsPager(ReadCache snapshot, Effort effort) {
    this.snapshot = snapshot;
    this.effort = effort;
  }

  static long pagesFor(ReadCache snapshot, int entities) {
    return Math.max(1, (entities + entitiesPerPage(snapshot) - 1L) / entitiesPerPage(snapshot));
  }

  /** Passes over the failure of a request that can be done without, unless it ends the run. */
  static void tolerate(SnapException failure) throws SnapException {
    if (failure.endsRun()) {
      throw failure;
    }
    LOG.debug("Going on without an answer: {}", failure.getMessage());
  }

  static void tolerateOnly(SnapException.ErrorKind kind, SnapException failure)
      throws SnapException {
    if (failure.kind() != kind) {
      throw failure;
    }
  }

  PageSet read(StatsQuery query) throws SnapException, InterruptedException {
    while (true) {
      StatsQuery served = query.withMetrics(query.report().without(refused).metrics());
      try {
        return readAsItIs(served);
      } catch (SnapException e) {
        tolerateOnly(SnapException.ErrorKind.REFUSED, e);
        refused.addAll(RefusedMetrics.behind(e, snapshot, served));
      }
    }
  }

  /** Fails if Snap refuses a metric. */
  PageSet readAsItIs(StatsQuery query) throws SnapException, InterruptedException {
    if (effort != Effort.SAMPLE) {
      return read(query, largest());
    }
    DayRange days = query.days();
    return read(
        query.isTimeseries() ? query.during(days.only(days.first())) : query, new Size(1, 1));
  }

  @Override
  public void close() {
    kept.forEach(StatsPage::discard);
  }

  private PageSet read(StatsQuery query, Size most) throws SnapException, InterruptedException {
    Granularity granularity = query.report().granularity();
    AccountCalendar calendar = AccountCalendar.of(snapshot, query);
    Capacity capacity =
        snapshot
            .get(CAPACITIES)
            .computeIfAbsent(RequestShape.of(query), unused -> new Capacity(largest()));
    Size allowed = capacity.size().min(most);
    long days = query.isTimeseries() ? query.days().count() : 1;
    Duration length = Duration.between(calendar.start(query), calendar.end(query));
    if (granularity == Granularity.HOUR && length.compareTo(Duration.ZERO) <= 0) {
      return PageSet.NONE;
    }
    // Snap's clocks may go back on a day on which Java's do not.
    boolean overlong = granularity == Granularity.HOUR && length.toHours() > DayRange.MOST_HOURS;
    if (days > allowed.days() || overlong) {
      PageSet pages = PageSet.NONE;
      for (DayRange window :
          query.days().windows(granularity, Math.min(allowed.days(), days - 1))) {
        pages = pages.and(read(query.during(window), most));
      }
      return pages;
    }
    Size size = new Size(days, query.isBrokenDown() ? allowed.entities() : 1);
    Request request = query.request(size.entities(), calendar);
    boolean probing = effort == Effort.PROBE;

    List<StatsPage> pages = new ArrayList<>();
    for (Request next = probing || size.isSplittable() ? request.splittable() : request;
        next != null; ) {
      Page<StatsParser> page;
      try {
        page = snapshot.api().get(next, urgency(query), () -> new StatsParser(query, snapshot));
      } catch (SnapException e) {
        if (e.kind() != SnapException.ErrorKind.TOO_LARGE || probing || !size.isSplittable()) {
          throw e;
        }
        capacity.lowerTo(size.smaller());
        return read(query, size.smaller());
      }
      capacity.answered();
      next = effort == Effort.SAMPLE ? null : page.next();
      StatsPage whole = page.items().finish();
      kept.add(whole);
      pages.add(whole);
    }
    return PageSet.ofReply(pages);
  }

  /** Probes and the account's own spend are small too, but other reads wait for them. */
  private Urgency urgency(StatsQuery query) {
    return switch (query.report().level()) {
      case AD_SQUAD -> Urgency.SMALL_REPLY;
      case CAMPAIGN -> effort == Effort.FULL ? Urgency.SMALLEST_REPLY : Urgency.USUAL;
      default -> Urgency.USUAL;
    };
  }

  private Size largest() {
    return new Size(Long.MAX_VALUE, entitiesPerPage(snapshot));
  }

  private static int entitiesPerPage(ReadCache snapshot) {
    return Math.min(
        MOST_ENTITIES, snapshot.config().find(Settings.PAGE_SIZE).orElse(MOST_ENTITIES));
  }
}
