package snapchatads.tables.stats.fetch;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import snapchatads.api.error.SnapException;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.Memo;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/**
 * The witness: an account's own spend by day, from the plainest request that Snap documents. Each
 * day is asked for once, by whichever stream needs it first.
 */
public final class AccountSpend {
  private record SpendOfAccount(String accountId) {}

  private record SpendReply(StatsQuery query, Memo<Map<Instant, StatsRow>> rows) {}

  private final ReadCache snapshot;
  private final Map<LocalDate, SpendReply> replies = new HashMap<>();

  private AccountSpend(ReadCache snapshot) {
    this.snapshot = snapshot;
  }

  /** A row for each of the query's days, whose one value is the spend: 0 where Snap gave none. */
  public static List<StatsRow> days(ReadCache snapshot, StatsQuery query)
      throws SnapException, InterruptedException {
    AccountSpend spend =
        snapshot.once(
            new SpendOfAccount(query.accountId()),
            AccountSpend.class,
            () -> new AccountSpend(snapshot));
    List<StatsRow> days = new ArrayList<>();
    for (Instant start : query.days().bucketStarts(Granularity.DAY, query.now())) {
      SpendReply reply = spend.replyFor(LocalDate.ofInstant(start, query.days().zone()), query);
      Map<Instant, StatsRow> rows = reply.rows().get(() -> spend.fetch(reply.query()));
      Instant finalUntil = rows.values().stream().findAny().map(StatsRow::finalUntil).orElse(null);
      StatsRow row = rows.get(start);
      Object[] values = {row != null && row.values()[0] instanceof Long micros ? micros : 0L};
      days.add(new StatsRow(query.accountId(), start, List.of(), values, finalUntil));
    }
    return days;
  }

  private synchronized SpendReply replyFor(LocalDate day, StatsQuery query) {
    SpendReply reply = replies.get(day);
    if (reply == null) {
      DayRange rest = query.days().from(day).windows(Granularity.DAY).get(0);
      LocalDate last = day;
      while (last.isBefore(rest.last()) && !replies.containsKey(last.plusDays(1))) {
        last = last.plusDays(1);
      }
      StatsQuery own =
          query
              .during(rest.through(last))
              .asking(Level.AD_ACCOUNT, Granularity.DAY, null, List.of(MetricCatalog.SPEND));
      reply = new SpendReply(own, new Memo<>());
      for (LocalDate date : own.days().dates().toList()) {
        replies.put(date, reply);
      }
    }
    return reply;
  }

  private Map<Instant, StatsRow> fetch(StatsQuery query)
      throws SnapException, InterruptedException {
    Map<Instant, StatsRow> rows = new HashMap<>();
    new StatsPager(snapshot)
        .read(
            query,
            page -> {
              page.replay(query.report().metrics(), row -> rows.put(row.start(), row));
              page.discard();
            });
    return rows;
  }
}
