package snapchatads.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import snapchatads.report.AccountReport;
import snapchatads.report.DayText;
import snapchatads.report.MetricSums;
import snapchatads.report.ReportFigure;
import snapchatads.report.ReportSubject;
import snapchatads.report.html.RankingTable.FigureCell;

/** The page, with a section for each account. The template escapes every value. */
public final class ReportPage {
  private static final List<ReportSubject> SUBJECTS =
      List.of(ReportSubject.CAMPAIGN, ReportSubject.CREATIVE, ReportSubject.COUNTRY);

  record AccountSection(
      String name,
      String currency,
      String zone,
      String days,
      String daysBefore,
      String madeOn,
      String summary,
      List<String> doubts,
      String finality,
      boolean hasGaps,
      List<FigureCell> headline,
      List<DayChart> charts,
      List<RankingTable> tables) {}

  private final String attribution;
  private final boolean demo;
  private final Instant now;
  private final List<AccountSection> sections = new ArrayList<>();

  public ReportPage(String attribution, boolean demo, Instant now) {
    this.attribution = attribution;
    this.demo = demo;
    this.now = now;
  }

  /** The page's tables. Another takes the creatives' place, so that it costs no more requests. */
  public static List<ReportSubject> subjects(ReportSubject wanted) {
    return wanted == ReportSubject.ACCOUNT || SUBJECTS.contains(wanted)
        ? SUBJECTS
        : List.of(ReportSubject.CAMPAIGN, wanted, ReportSubject.COUNTRY);
  }

  public void add(AccountReport report) {
    List<RankingTable> tables = new ArrayList<>();
    report
        .lines()
        .forEach(
            (subject, lines) -> {
              if (!lines.isEmpty()) {
                tables.add(RankingTable.of(subject, lines));
              }
            });
    sections.add(
        new AccountSection(
            report.name(),
            report.currency(),
            report.days().zone().getId(),
            DayText.of(report.days()),
            DayText.of(report.daysBefore()),
            DayText.of(LocalDate.ofInstant(now, report.days().zone()), "d MMM uuuu"),
            summary(report),
            report.doubts(),
            report.finality().orElse(""),
            !report.gaps().isEmpty(),
            FigureCell.of(report.total()),
            report.byDay().isEmpty()
                ? List.of()
                : List.of(
                    DayChart.of("Spend by day", ReportFigure.SPEND, report),
                    DayChart.of("Return on ad spend by day", ReportFigure.ROAS, report)),
            tables));
  }

  /** Figures in doubt are not told as a fact. */
  private static String summary(AccountReport report) {
    MetricSums sums = report.total().current();
    if (!report.doubts().isEmpty()) {
      return "";
    } else if (!isPositive(sums.spend())) {
      return "Nothing was spent in this period.";
    }
    String spend = report.currency() + "\u00a0" + ReportFigure.SPEND.text(sums);
    if (!isPositive(sums.purchases())) {
      return "%s of spend brought %s and %s."
          .formatted(
              spend,
              counted(ReportFigure.IMPRESSIONS.text(sums), "impression"),
              counted(ReportFigure.SWIPES.text(sums), "swipe"));
    }
    String worth =
        isPositive(sums.purchaseValue())
            ? String.format(
                Locale.ROOT, " worth %s\u00a0%,.2f", report.currency(), sums.purchaseValue())
            : "";
    return "%s of spend brought %s%s."
        .formatted(spend, counted(ReportFigure.PURCHASES.text(sums), "purchase"), worth);
  }

  private static String counted(String number, String noun) {
    return number + " " + noun + (number.equals("1") ? "" : "s");
  }

  private static boolean isPositive(@Nullable BigDecimal number) {
    return number != null && number.signum() > 0;
  }

  /** There is at least one account. */
  public String html() throws IOException {
    AccountSection first = sections.get(0);
    String title = sections.size() == 1 ? first.name() + ", " + first.days() : "Ad accounts";
    try (InputStream template = ReportPage.class.getResourceAsStream("page.mustache")) {
      return Mustache.compiler()
          .emptyStringIsFalse(true)
          .compile(new InputStreamReader(Objects.requireNonNull(template), UTF_8))
          .execute(
              Map.of(
                  "title", title, "attribution", attribution, "demo", demo, "accounts", sections));
    }
  }
}
