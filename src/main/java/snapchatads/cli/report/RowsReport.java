package snapchatads.cli.report;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.cli.console.TextTable;
import snapchatads.cli.output.QueryFormat;
import snapchatads.cli.output.QueryFormat.RowWriter;
import snapchatads.report.AccountReport;
import snapchatads.report.ReportFigure;
import snapchatads.report.ReportLine;
import snapchatads.report.ReportSubject;

/** A row for each line, for a spreadsheet. No total stands among them to be counted twice. */
public final class RowsReport implements ReportOutput {
  private static final int PLACES = 6;

  private final OutputStream out;
  private final QueryFormat format;
  private final ReportSubject subject;
  private @Nullable RowWriter writer;

  public RowsReport(OutputStream out, QueryFormat format, ReportSubject subject) {
    this.out = out;
    this.format = format;
    this.subject = subject;
  }

  @Override
  public void add(AccountReport report) throws IOException {
    if (writer == null) {
      List<String> names = new ArrayList<>(cells(report, report.total()).keySet());
      writer = format.open(names.stream().map(TextTable::left).toList(), out);
    }
    for (ReportLine line : report.linesOf(subject)) {
      writer.write(cells(report, line).values().toArray());
    }
    writer.flush();
  }

  private Map<String, @Nullable Object> cells(AccountReport report, ReportLine line) {
    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
    cells.put("ad_account_id", report.account().id());
    cells.put("ad_account_name", report.account().name());
    if (subject.namesCampaign()) {
      cells.put("campaign_name", line.campaign());
    }
    cells.put(subject.idColumn, line.id());
    if (subject.nameColumn != null) {
      cells.put(subject.nameColumn, line.name());
    }
    cells.put("currency", report.account().currency());
    cells.put("first_day", report.days().first());
    cells.put("last_day", report.days().last());
    for (ReportFigure figure : ReportFigure.values()) {
      String name = figure.name().toLowerCase(Locale.ROOT);
      cells.put(name, rounded(figure.of(line.current())));
      cells.put(name + "_previous", rounded(figure.of(line.previous())));
      cells.put(name.replace("_percent", "") + "_change_percent", rounded(figure.change(line)));
    }
    cells.put("purchase_value", rounded(line.current().purchaseValue()));
    cells.put("purchase_value_previous", rounded(line.previous().purchaseValue()));
    cells.put("previous_first_day", report.daysBefore().first());
    cells.put("previous_last_day", report.daysBefore().last());
    cells.put("is_final", report.openDays().isEmpty());
    cells.put("is_confirmed", report.doubts().isEmpty());
    return cells;
  }

  private static @Nullable BigDecimal rounded(@Nullable BigDecimal number) {
    return number == null || number.scale() <= PLACES
        ? number
        : number.setScale(PLACES, RoundingMode.HALF_UP);
  }
}
