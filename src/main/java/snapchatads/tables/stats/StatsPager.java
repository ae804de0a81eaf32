package snapchatads.tables.stats;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import snapchatads.api.Page;
import snapchatads.api.Request;
import snapchatads.api.SnapException;
import snapchatads.calendar.Days;
import snapchatads.calendar.Granularity;
import snapchatads.config.Settings;
import snapchatads.tables.Snapshot;
import snapchatads.tables.entities.Level;

/**
 * Fetches the pages that answer a query, and asks for less where Snap finds it too large: fewer
 * days first, then fewer entities. Pages can then overlap; {@link Delivery} sorts that out.
 */
final class StatsPager {
  private static final int MOST_ENTITIES = 200;

  /** Takes over a page, and says whether more are wanted. */
  interface Pages {
    boolean take(StatsPage page) throws SnapException, InterruptedException;
  }

  private record Shape(
      String accountId,
      Level parent,
      Level level,
      Granularity granularity,
      @Nullable Dimension dimension) {}

  /** How much Snap has proved able to answer, so that later windows do not find out again. */
  private record Size(AtomicLong days, AtomicInteger entities) {}

  private final Snapshot snapshot;

  StatsPager(Snapshot snapshot) {
    this.snapshot = snapshot;
  }

  int entitiesPerPage() {
    return Math.min(
        MOST_ENTITIES, snapshot.config().find(Settings.PAGE_SIZE).orElse(MOST_ENTITIES));
  }

  /** Returns false if the taker stopped before the last page. */
  boolean read(StatsQuery query, Pages pages) throws SnapException, InterruptedException {
    Granularity granularity = query.report().granularity();
    Size size = size(query);
    long days = granularity.isSeries() ? query.days().count() : 1;
    if (days > size.days().get()) {
      for (Days window : query.days().windows(granularity, size.days().get())) {
        if (!read(query.during(window), pages)) {
          return false;
        }
      }
      return true;
    }
    int entities = query.isBrokenDown() ? size.entities().get() : 1;
    boolean splittable = days > 1 || entities > 1;
    Request request = query.request(entities);
    for (Request next = splittable ? request.splittable() : request; next != null; ) {
      Page<StatsParser> page;
      try {
        page = snapshot.api().get(next, () -> new StatsParser(query, snapshot));
      } catch (SnapException e) {
        if (e.kind() != SnapException.Kind.TOO_LARGE || !splittable) {
          throw e;
        }
        if (days > 1) {
          size.days().accumulateAndGet((days + 1) / 2, Math::min);
        } else {
          size.entities().accumulateAndGet(Math.max(1, entities / 4), Math::min);
        }
        return read(query, pages);
      }
      next = page.next();
      if (!pages.take(page.items().finish()) && next != null) {
        return false;
      }
    }
    return true;
  }

  private Size size(StatsQuery query) throws SnapException, InterruptedException {
    Report report = query.report();
    return snapshot.once(
        new Shape(
            query.accountId(),
            query.parent().level(),
            report.level(),
            report.granularity(),
            report.dimension()),
        Size.class,
        () -> new Size(new AtomicLong(Long.MAX_VALUE), new AtomicInteger(entitiesPerPage())));
  }
}
