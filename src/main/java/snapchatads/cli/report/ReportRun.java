package snapchatads.cli.report;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import snapchatads.accounts.Account;
import snapchatads.cli.output.SqlErrorMessages;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.report.AccountReport;
import snapchatads.report.AccountReportReader;
import snapchatads.report.ReportAccounts;
import snapchatads.report.ReportPeriod;
import snapchatads.report.ReportSubject;
import snapchatads.source.jdbc.ConnectionFactory;
import snapchatads.source.schema.SourceException.Reach;
import snapchatads.support.Chains;
import snapchatads.support.DaemonThreads;
import snapchatads.support.Parallel;

/** Reads the accounts side by side, and puts them out in order. */
public record ReportRun(
    Config config,
    ConnectionFactory connections,
    ReportPeriod period,
    List<ReportSubject> subjects) {
  private static final int ACCOUNTS_AT_ONCE = 6;

  /**
   * As in a query, an account that Snap forbids is left out with a warning, unless it was named.
   *
   * @param wanted ids or names of accounts; none for all
   */
  public List<SQLWarning> into(ReportOutput output, List<String> wanted) throws Exception {
    List<SQLWarning> warnings = new ArrayList<>();
    try (Connection connection = connections.connect();
        Statement statement = connection.createStatement()) {
      List<Account> accounts = ReportAccounts.find(statement, wanted);
      warnings.addAll(Chains.warnings(statement.getWarnings()));
      Iterator<Account> unstarted = accounts.iterator();
      Deque<FutureTask<AccountReport>> reads = new ArrayDeque<>();
      int left = accounts.size();
      try {
        for (Account account : accounts) {
          while (unstarted.hasNext() && reads.size() < ACCOUNTS_AT_ONCE) {
            reads.add(start(unstarted.next()));
          }
          try {
            AccountReport report = reads.remove().get();
            warnings.addAll(report.warnings());
            output.add(report);
          } catch (ExecutionException e) {
            boolean named = !wanted.isEmpty() || config.accounts().names(account.id());
            Exception cause = Parallel.checkedCause(e);
            if (named
                || !(cause instanceof SQLException failure)
                || Reach.of(failure) != Reach.REFUSED
                || --left == 0) {
              throw cause;
            }
            warnings.add(new SQLWarning(SqlErrorMessages.shorten(failure)));
          }
        }
      } finally {
        reads.forEach(read -> read.cancel(true));
      }
    }
    output.finish();
    return warnings;
  }

  private FutureTask<AccountReport> start(Account account) {
    FutureTask<AccountReport> read =
        new FutureTask<>(
            () -> {
              try (Connection connection = connections.connect()) {
                return new AccountReportReader(connection, account, period)
                    .read(subjects, config.get(Settings.SPEND_TOLERANCE));
              }
            });
    DaemonThreads.start("report", read::run);
    return read;
  }
}
