package snapchatads.cli.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import snapchatads.cli.console.PrivateFile;
import snapchatads.cli.console.Stderr;
import snapchatads.report.AccountReport;
import snapchatads.report.html.ReportPage;
import snapchatads.support.FileErrors;
import snapchatads.support.InputException;

/** The page in a file, which is replaced only by a whole new page. */
public final class HtmlReport implements ReportOutput {
  private final PrivateFile file;
  private final ReportPage page;
  private final Stderr stderr;
  private int accounts;

  /** Refuses a path that cannot take the page, before anything is read. */
  public HtmlReport(Path path, ReportPage page, Stderr stderr) {
    if (Files.exists(path) && !path.toString().matches("(?is).*\\.html?")) {
      throw new InputException(
          path + " exists, so it is left alone. Give --html a file name that ends in .html.");
    }
    try {
      file = PrivateFile.at(path);
      file.requireReplaceable();
    } catch (IOException e) {
      throw new InputException(
          "Cannot write %s: %s. Give --html another file.".formatted(path, FileErrors.reason(e)));
    }
    this.page = page;
    this.stderr = stderr;
  }

  @Override
  public void add(AccountReport report) {
    page.add(report);
    accounts++;
  }

  @Override
  public void finish() throws IOException {
    file.replace(page.html());
    stderr.info("Wrote " + file.path() + ".");
    if (accounts > 1) {
      stderr.warn(
          "The page shows " + accounts + " accounts. For one client's page, add --account.");
    }
  }
}
