package snapchatads.tables.stats.fetch;

import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import snapchatads.confirm.SpendDifference;
import snapchatads.confirm.SpendWarning;
import snapchatads.support.NameMatcher;
import snapchatads.tables.Scan;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.StatsQuery;

/** What a statement is to hear about the reads behind one window. */
final class Doubts {

  private final Map<LocalDate, SpendDifference> differences = new TreeMap<>();
  private final List<Metric> refused;

  Doubts(List<Metric> refused) {
    this.refused = refused;
  }

  static Doubts about(ConfirmedRead read, List<Metric> metrics) {
    return new Doubts(read.pages().refused(metrics)).add(read.differences());
  }

  boolean isRefused(Metric metric) {
    return refused.contains(metric);
  }

  Doubts add(Collection<SpendDifference> days) {
    for (SpendDifference day : days) {
      differences.merge(day.date(), day, (one, other) -> gap(one) >= gap(other) ? one : other);
    }
    return this;
  }

  void report(Scan scan, StatsQuery query) {
    refused.forEach(
        metric -> scan.warnings().accept(RefusedMetrics.warning(metric, scan.snapshot().config())));
    if (!differences.isEmpty()) {
      StatsQuery.StatsOwner parent = query.parent();
      String owner =
          parent.level() == Level.AD_ACCOUNT
              ? NameMatcher.label("account", query.account().name(), parent.id())
              : parent.level().stem().replace('_', ' ') + " " + parent.id();
      String currency = Objects.requireNonNullElse(query.account().currency(), "its currency");
      scan.warnings()
          .accept(
              new SpendWarning(
                  query.report().name(),
                  owner,
                  currency,
                  differences.values().stream().map(day -> underRowDate(day, query)).toList()));
    }
  }

  private static SpendDifference underRowDate(SpendDifference day, StatsQuery query) {
    LocalDate date = query.report().granularity().firstDay(day.date());
    return new SpendDifference(date, day.accountSpend(), day.streamSpend(), day.isFinal());
  }

  private static long gap(SpendDifference day) {
    return Math.abs(day.streamSpend() - day.accountSpend());
  }
}
