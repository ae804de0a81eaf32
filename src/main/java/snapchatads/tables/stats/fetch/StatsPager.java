package snapchatads.tables.stats.fetch;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.api.request.Page;
import snapchatads.api.request.Request;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.config.Settings;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.Dimension;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.parse.StatsPage;
import snapchatads.tables.stats.parse.StatsParser;

/**
 * Fetches the pages that answer a query, and asks for less where Snap finds it too large: fewer
 * days first, then fewer entities. Pages can then overlap; {@link PageDeduplicator} sorts that out.
 */
final class StatsPager {
  private static final int MOST_ENTITIES = 200;

  /** Takes over a page. */
  interface PageSink {
    void take(StatsPage page) throws SnapException, InterruptedException;
  }

  private record RequestShape(
      String accountId,
      Level parent,
      Level level,
      Granularity granularity,
      @Nullable Dimension dimension) {}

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

  StatsPager(ReadCache snapshot) {
    this.snapshot = snapshot;
  }

  int entitiesPerPage() {
    return Math.min(
        MOST_ENTITIES, snapshot.config().find(Settings.PAGE_SIZE).orElse(MOST_ENTITIES));
  }

  void read(StatsQuery query, PageSink pages) throws SnapException, InterruptedException {
    read(query, largest(), pages);
  }

  private void read(StatsQuery query, Size most, PageSink pages)
      throws SnapException, InterruptedException {
    Granularity granularity = query.report().granularity();
    Capacity capacity = capacity(query);
    Size allowed = capacity.size().min(most);
    long days = granularity.isSeries() ? query.days().count() : 1;
    if (days > allowed.days()) {
      for (DayRange window : query.days().windows(granularity, allowed.days())) {
        read(query.during(window), most, pages);
      }
      return;
    }
    Size size = new Size(days, query.isBrokenDown() ? allowed.entities() : 1);
    boolean splittable = size.isSplittable();
    Request request = query.request(size.entities());
    for (Request next = splittable ? request.splittable() : request; next != null; ) {
      Page<StatsParser> page;
      try {
        page = snapshot.api().get(next, () -> new StatsParser(query, snapshot));
      } catch (SnapException e) {
        if (e.kind() != SnapException.ErrorKind.TOO_LARGE || !splittable) {
          throw e;
        }
        capacity.lowerTo(size.smaller());
        read(query, size.smaller(), pages);
        return;
      }
      capacity.answered();
      next = page.next();
      pages.take(page.items().finish());
    }
  }

  private Size largest() {
    return new Size(Long.MAX_VALUE, entitiesPerPage());
  }

  private Capacity capacity(StatsQuery query) throws SnapException, InterruptedException {
    ReportDefinition report = query.report();
    return snapshot.once(
        new RequestShape(
            query.accountId(),
            query.parent().level(),
            report.level(),
            report.granularity(),
            report.dimension()),
        Capacity.class,
        () -> new Capacity(largest()));
  }
}
