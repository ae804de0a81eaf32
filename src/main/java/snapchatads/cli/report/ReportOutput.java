package snapchatads.cli.report;

import java.io.IOException;
import snapchatads.report.AccountReport;

/** Takes the accounts' reports one by one. */
public interface ReportOutput {
  void add(AccountReport report) throws IOException;

  /** Called once at least one account was added, and nothing has failed. */
  default void finish() throws IOException {}
}
