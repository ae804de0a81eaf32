package snapchatads.tap;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import snapchatads.calendar.DayRange;
import snapchatads.destination.Destination;
import snapchatads.row.StreamColumn;
import snapchatads.source.Source;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.catalog.Selection;
import snapchatads.tap.result.RunLog;
import snapchatads.tap.result.SyncResult;

/**
 * What a sync would meet, found with a few requests an account.
 *
 * @param problems why the sync would not end with exit code 0
 * @param estimatedRequests for accounts that delivered throughout; idle time and idle ads cost less
 */
public record Preflight(
    List<AccountCheck> accounts, List<String> problems, long estimatedRequests) {
  private static final int ENTITIES_IN_STATS_PAGE = 200;
  private static final int ENTITIES_IN_LIST_PAGE = 1000;

  /** An account that the token sees. */
  public record AccountCheck(
      String organizationId,
      String organizationName,
      String accountId,
      String accountName,
      String zone,
      String currency,
      boolean selected,
      @Nullable String statsProblem) {}

  public static Preflight of(Source source, Selection selection, Destination destination) {
    selection.warnings().forEach(LoggerFactory.getLogger(Preflight.class)::warn);
    RunLog notices = RunLog.unlogged();
    try (QueryPool workers = new QueryPool(source.dialect().workers())) {
      SyncPlan plan = SyncPlan.of(source, selection, destination, workers, notices);
      List<StreamParent> accounts = plan.directory().accounts();
      List<Supplier<Long>> trials =
          workers.each(accounts, account -> tryAccount(source, plan, account));
      Map<String, String> organizations = new HashMap<>();
      plan.directory().organizations().forEach(each -> organizations.put(each.id(), each.name()));
      List<AccountCheck> entries = new ArrayList<>();
      long requests = organizations.isEmpty() ? 0 : organizations.size() + 1L;
      for (int i = 0; i < accounts.size(); i++) {
        StreamParent account = accounts.get(i);
        String problem = null;
        try {
          requests += trials.get(i).get();
        } catch (SourceException e) {
          if (e.kind() == SourceException.Reach.FATAL) {
            throw e;
          }
          problem = e.getMessage();
          plan.tasks().getOrDefault(account, List.of()).stream()
              .filter(task -> task.stream().replication().expectsRows())
              .forEach(task -> task.failed(e));
        }
        entries.add(
            new AccountCheck(
                account.organizationId(),
                organizations.getOrDefault(account.organizationId(), ""),
                account.id(),
                account.name(),
                account.timezone(),
                account.currency(),
                plan.directory().selects(account),
                problem));
      }
      requests +=
          plan.allTasks().stream()
              .filter(task -> task.parent().kind() != StreamParent.ParentKind.AD_ACCOUNT)
              .count();
      if (!source.config().usesBundledDriver()) {
        plan.tasks()
            .getOrDefault(StreamParent.NONE, List.of())
            .forEach(each -> tryTable(source, each));
      }
      new RunStatusRules(plan.allTasks(), notices).judge();
      List<String> problems =
          notices.failures().stream().map(SyncResult.Notice::message).distinct().toList();
      return new Preflight(entries, problems, requests);
    }
  }

  /** Another driver may list a table that it cannot read. */
  private static void tryTable(Source source, StreamTask task) {
    SourceTable table = task.stream().table();
    try {
      for (Select query : queries(source, table, task.stream().columns(), task.parent())) {
        source.database().read(query, 1, row -> false);
      }
    } catch (SourceException e) {
      task.failed(e);
    }
  }

  private static List<Select> queries(
      Source source, SourceTable table, List<StreamColumn> fields, StreamParent parent) {
    return source.dialect().under(source.database(), table, Select.of(table, fields, parent));
  }

  /** Reads today's spend, and gives the requests that the account's streams will take. */
  private static long tryAccount(Source source, SyncPlan plan, StreamParent account) {
    SourceTable stats = source.require("AccountStats");
    LocalDate today = LocalDate.ofInstant(source.now(), account.zone());
    Select spend =
        Select.of(stats, stats.field("spend").map(List::of).orElse(stats.keys()), account);
    DayRange day = new DayRange(today, today, account.zone());
    for (Select query : source.dialect().during(source.database(), stats, spend, day)) {
      source.database().rows(query);
    }
    Map<String, Long> counts = new HashMap<>();
    long requests = 0;
    for (StreamTask task : plan.tasks().getOrDefault(account, List.of())) {
      SourceTable table = task.stream().table();
      long pages = table.listsParents() ? 0 : queries(source, table, table.keys(), account).size();
      if (source.config().usesBundledDriver()
          && table.stats() != null
          && table.field("campaign_id").isPresent()) {
        String list = table.field("ad_squad_id").isPresent() ? "ads" : "ad_squads";
        if (!counts.containsKey(list)) {
          counts.put(list, count(source, list, account));
          requests += counts.get(list) / ENTITIES_IN_LIST_PAGE;
        }
        pages += Math.max(0, counts.get(list) - 1) / ENTITIES_IN_STATS_PAGE;
      }
      requests += pages * task.slices();
    }
    return requests;
  }

  private static long count(Source source, String list, StreamParent account) {
    SourceTable table = source.table(list).orElseThrow();
    long[] count = {0};
    source.database().read(Select.of(table, table.keys(), account), 0, row -> ++count[0] > 0);
    return count[0];
  }
}
