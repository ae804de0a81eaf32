package snapchatads.report;

import java.math.BigDecimal;
import java.sql.SQLWarning;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import snapchatads.accounts.Account;
import snapchatads.calendar.DayRange;
import snapchatads.confirm.RefusedMetricWarning;

/**
 * One account's report, and so in one currency and one time zone.
 *
 * @param byDay the account's sums on the days of both periods; a day without numbers is absent
 * @param lines for each subject that was asked for, the largest spend first
 * @param openDays those that Snap has not finalized
 * @param gaps by day, how far Snap's rows are from the account's own spend, beyond the tolerance
 */
public record AccountReport(
    Account account,
    DayRange days,
    DayRange daysBefore,
    ReportLine total,
    Map<LocalDate, MetricSums> byDay,
    Map<ReportSubject, List<ReportLine>> lines,
    SortedSet<LocalDate> openDays,
    SortedMap<LocalDate, BigDecimal> gaps,
    List<SQLWarning> warnings) {

  public String name() {
    return Objects.requireNonNullElse(account.name(), account.id());
  }

  public String currency() {
    return Objects.toString(account.currency(), "");
  }

  public List<ReportLine> linesOf(ReportSubject subject) {
    return Objects.requireNonNull(lines.get(subject));
  }

  /** Why its figures cannot be relied on, in words for a client. None if they can. */
  public List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    if (!gaps.isEmpty()) {
      BigDecimal gap = gaps.values().stream().reduce(BigDecimal.ZERO, BigDecimal::add);
      doubts.add(
          String.format(
              Locale.ROOT,
              "For %s, Snap's detailed figures differ from its total for the account, by %s %,.2f"
                  + " of spend. Figures that include those days may be wrong.",
              DayText.of(new TreeSet<>(gaps.keySet())),
              currency(),
              gap));
    }
    if (warnings.stream().anyMatch(RefusedMetricWarning.class::isInstance)) {
      doubts.add("Snap refused to give a metric, so the figures that need it are empty.");
    }
    return doubts;
  }

  public Optional<String> finality() {
    return openDays.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Snap has not finalized " + DayText.of(openDays) + ", so figures may change.");
  }
}
