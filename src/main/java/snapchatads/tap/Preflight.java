package snapchatads.tap;

import java.sql.SQLWarning;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;
import snapchatads.calendar.DayRange;
import snapchatads.config.StatsRange;
import snapchatads.confirm.RefusedMetricWarning;
import snapchatads.destination.Destination;
import snapchatads.source.Source;
import snapchatads.source.jdbc.Dialect;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;
import snapchatads.support.Parallel;
import snapchatads.tap.catalog.Selection;
import snapchatads.tap.result.RunLog;
import snapchatads.tap.result.SyncResult;

/**
 * What a sync would meet, found by sending one small request of each kind that it would send.
 *
 * @param problems why the sync would not end with exit code 0
 * @param estimatedRequests for accounts that delivered throughout; idle time and idle ads cost less
 */
public record Preflight(
    List<AccountCheck> accounts,
    List<String> problems,
    long estimatedRequests,
    List<StreamCost> onRequest) {

  /**
   * What the first sync of a stream on request takes for the selected accounts that can be read.
   */
  public record StreamCost(String stream, boolean selected, long requests) {}

  /** An account that the token sees. */
  public record AccountCheck(
      StreamParent account,
      String organizationName,
      boolean selected,
      @Nullable String statsProblem) {}

  private record RequestsOfKind(String accountId, String kind) {}

  public static Preflight of(Source source, Selection selection, Destination destination)
      throws InterruptedException {
    selection.warnings().forEach(LoggerFactory.getLogger(Preflight.class)::warn);
    RunLog notices = new RunLog(NOPLogger.NOP_LOGGER);
    int workers = source.dialect().workers();
    SyncPlan plan = SyncPlan.of(source, selection, destination, destination::tryOut, notices);
    List<StreamParent> accounts = plan.directory().accounts();
    Map<String, String> organizations = new HashMap<>();
    plan.directory().organizations().forEach(each -> organizations.put(each.id(), each.name()));
    List<AccountCheck> entries =
        Parallel.map(
            accounts,
            workers,
            account ->
                new AccountCheck(
                    account,
                    organizations.getOrDefault(account.organizationId(), ""),
                    plan.directory().selects(account),
                    trySpend(source, account)));
    Map<RequestsOfKind, Long> stats = new HashMap<>();
    Parallel.map(plan.allTasks(), workers, task -> tryTask(source, task))
        .forEach(kinds -> kinds.forEach((kind, count) -> stats.merge(kind, count, Math::max)));
    new RunStatusRules(plan.allTasks(), notices).judge();
    List<String> problems =
        notices.failures().stream().map(SyncResult.Notice::message).distinct().toList();
    long requests = stats.values().stream().reduce(listRequests(source), Long::sum);
    return new Preflight(
        entries,
        problems,
        requests,
        problems.isEmpty() ? costs(source, selection, plan) : List.of());
  }

  private static List<StreamCost> costs(Source source, Selection selection, SyncPlan plan)
      throws InterruptedException {
    List<StreamParent> accounts = plan.directory().selected(StreamParent.ParentKind.AD_ACCOUNT);
    List<StreamCost> costs = new ArrayList<>();
    for (SourceTable table : source.tables()) {
      if (table.onRequest() && !accounts.isEmpty()) {
        List<Long> ofAccounts =
            Parallel.map(accounts, source.dialect().workers(), each -> cost(source, table, each));
        long requests = ofAccounts.stream().reduce(0L, Long::sum);
        boolean selected =
            selection.streams().stream().anyMatch(each -> each.id().equals(table.stream()));
        costs.add(new StreamCost(table.stream(), selected, requests));
      }
    }
    return costs;
  }

  private static long cost(Source source, SourceTable table, StreamParent account) {
    try {
      return source.dialect().cost(table, account);
    } catch (SourceException e) {
      LoggerFactory.getLogger(Preflight.class)
          .debug("{} has no estimate.", table.stream(), e.unlessFatal());
      return 0;
    }
  }

  /**
   * Reads today's spend, of accounts that are not selected too, and says what stands in the way.
   */
  private static @Nullable String trySpend(Source source, StreamParent account) {
    try {
      LocalDate today = LocalDate.ofInstant(source.now(), account.zone());
      source.dialect().days(account, new DayRange(today, today, account.zone()));
      return null;
    } catch (SourceException e) {
      return e.unlessFatal().getMessage();
    }
  }

  /** Gives the requests that the task will take, if it is for stats or on request. */
  private static Map<RequestsOfKind, Long> tryTask(Source source, StreamTask task) {
    Map<RequestsOfKind, Long> requests = new HashMap<>();
    if (task.slices() == 0) {
      return requests;
    }
    SourceTable table = task.stream().table();
    Select query = Select.of(table, task.stream().columns(), task.parent());
    try {
      if (table.stats() == null) {
        tryFirstRow(source, source.dialect().under(table, query));
        if (table.onRequest()) {
          requests.put(
              new RequestsOfKind(task.parent().id(), table.stream()),
              task.newReader().requestsDue().orElseGet(() -> cost(source, table, task.parent())));
        }
      } else {
        DayRange days =
            StatsRange.configured(
                source.config(), task.parent().zone(), task.parent().createdAt(), source.now());
        // If Snap refuses a metric for some days, it is for the oldest.
        LocalDate day = task.hadBookmark() || days.isEmpty() ? days.last() : days.first();
        Optional<Select> trial = source.dialect().trial(table, query, day);
        if (trial.isPresent()) {
          tryStats(source, task, trial.get(), requests);
        } else {
          tryFirstRow(
              source, source.dialect().during(table, query, new DayRange(day, day, days.zone())));
        }
      }
      // As in a sync, an account that can be read at all has no excuse for its other streams.
      task.context().rows().incrementAndGet();
    } catch (SourceException e) {
      task.failed(e.unlessFatal());
    }
    return requests;
  }

  private static void tryStats(
      Source source, StreamTask task, Select trial, Map<RequestsOfKind, Long> requests) {
    Consumer<@Nullable Object[]> count =
        row -> {
          if (row[0] instanceof String kind && row[1] instanceof Number inWindow) {
            requests.put(
                new RequestsOfKind(task.parent().id(), kind),
                (long) Math.ceil(inWindow.doubleValue() * task.slices()));
          }
        };
    try {
      for (SQLWarning warning : source.database().forEach(trial, count)) {
        if (warning instanceof RefusedMetricWarning) {
          task.context().log().fail(task.stream().id(), null, String.valueOf(warning.getMessage()));
        }
      }
    } catch (SourceException e) {
      throw e.unlessFatal().withoutSubject();
    }
  }

  private static void tryFirstRow(Source source, List<Select> queries) {
    queries.stream().limit(1).forEach(query -> source.database().read(query, 1, row -> false));
  }

  /** The lists that give stats their names have been read whole by now, and others begun. */
  private static long listRequests(Source source) {
    Predicate<SourceTable> isList = table -> table.stats() == null && !table.onRequest();
    return source.dialect().requests().stream()
        // The others are trials, which the sync does not repeat or which are estimated apart.
        .filter(sent -> source.table(sent.table()).filter(isList).isPresent())
        .mapToLong(Dialect.Requests::count)
        .sum();
  }
}
