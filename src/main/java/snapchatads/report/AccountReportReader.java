package snapchatads.report;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import snapchatads.accounts.Account;
import snapchatads.calendar.DayRange;
import snapchatads.confirm.SpendDifference;
import snapchatads.confirm.SpendWarning;
import snapchatads.support.Chains;

/** Reads one account's report. Each query covers both periods, so that one request can too. */
public final class AccountReportReader {
  private static final Comparator<@Nullable BigDecimal> LARGEST =
      Comparator.nullsLast(Comparator.<BigDecimal>reverseOrder());
  private static final Comparator<ReportLine> BY_SPEND =
      Comparator.comparing((ReportLine line) -> line.current().spend(), LARGEST)
          .thenComparing(line -> line.previous().spend(), LARGEST)
          .thenComparing(line -> Objects.toString(line.id(), ""));

  private interface DayRowReader {
    void read(LocalDate day, ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private final Account account;
  private final LocalDate today;
  private final DayRange days;
  private final DayRange daysBefore;
  private final Map<LocalDate, MetricSums> byDay = new HashMap<>();
  private final List<SQLWarning> warnings = new ArrayList<>();

  public AccountReportReader(Connection connection, Account account, ReportPeriod period)
      throws SQLException {
    ZoneId zone =
        Account.zone(account.timezone(), why -> new SQLException(account.label() + ": " + why));
    this.connection = connection;
    this.account = account;
    today = period.today(zone);
    days = period.days(zone);
    daysBefore = period.daysBefore(zone);
  }

  /** The tolerance is {@code spend_tolerance}. */
  public AccountReport read(List<ReportSubject> subjects, double tolerance) throws SQLException {
    Map<ReportSubject, List<ReportLine>> lines = new LinkedHashMap<>();
    ReportLine total =
        lines(ReportSubject.ACCOUNT).stream()
            .reduce(
                new ReportLine(
                    account.id(), account.name(), null, MetricSums.ZERO, MetricSums.ZERO),
                ReportLine::plus);
    for (ReportSubject subject : subjects) {
      lines.put(subject, subject == ReportSubject.ACCOUNT ? List.of(total) : lines(subject));
    }
    return new AccountReport(
        account, days, daysBefore, total, byDay, lines, openDays(), gaps(tolerance), warnings);
  }

  private List<ReportLine> lines(ReportSubject subject) throws SQLException {
    Map<@Nullable String, ReportLine> lines = new HashMap<>();
    query(
        subject.view(),
        (day, row) -> {
          MetricSums sums =
              new MetricSums(
                  row.getBigDecimal("spend_amount"),
                  row.getBigDecimal("impressions"),
                  row.getBigDecimal("swipes"),
                  row.getBigDecimal("conversion_purchases"),
                  row.getBigDecimal("conversion_purchases_value_amount"));
          ReportLine line =
              new ReportLine(
                  row.getString(subject.idColumn),
                  subject.nameColumn == null ? null : row.getString(subject.nameColumn),
                  subject.namesCampaign() ? row.getString("campaign_name") : null,
                  days.contains(day) ? sums : sums.zeroed(),
                  days.contains(day) ? sums.zeroed() : sums);
          lines.merge(line.id(), line, ReportLine::plus);
          if (subject == ReportSubject.ACCOUNT) {
            byDay.put(day, sums);
          }
        });
    return lines.values().stream().sorted(BY_SPEND).toList();
  }

  /** The views have no row for a day without numbers, which may yet get some. */
  private SortedSet<LocalDate> openDays() throws SQLException {
    SortedSet<LocalDate> open = new TreeSet<>(days.from(today).dates().toList());
    query(
        "sys_account_days",
        (day, row) -> {
          if (!row.getBoolean("is_final")) {
            open.add(day);
          }
        });
    return open;
  }

  /** Today's numbers move between two requests. On any other day a difference is a doubt. */
  private SortedMap<LocalDate, BigDecimal> gaps(double tolerance) {
    SortedMap<LocalDate, BigDecimal> gaps = new TreeMap<>();
    for (SQLWarning warning : warnings) {
      if (warning instanceof SpendWarning spend) {
        for (SpendDifference day : spend.differences()) {
          if (!day.isWithin(tolerance) && (day.date().isBefore(today) || day.streamSpend() == 0)) {
            BigDecimal gap = SpendDifference.amount(day.streamSpend() - day.accountSpend());
            gaps.merge(day.date(), gap.abs(), BigDecimal::max);
          }
        }
      }
    }
    return gaps;
  }

  private void query(String table, DayRowReader reader) throws SQLException {
    String sql = "SELECT * FROM " + table + " WHERE ad_account_id = ? AND date BETWEEN ? AND ?";
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, account.id());
      statement.setObject(2, daysBefore.first());
      statement.setObject(3, days.last());
      for (ResultSet rows = statement.executeQuery(); rows.next(); ) {
        reader.read(rows.getObject("date", LocalDate.class), rows);
      }
      warnings.addAll(Chains.warnings(statement.getWarnings()));
    }
  }
}
