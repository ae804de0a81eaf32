package snapchatads.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.calendar.Granularity;
import snapchatads.config.value.Attribution;
import snapchatads.config.value.ReportSpec;

class ReportsTest {
  private final Loading load = new Loading();

  @Test
  void friendlySpellingsBecomeSnaps() {
    Config config =
        load.file(
            """
            {"action_report_time": "Impression", "reports": [
              {"name": "a", "level": "adsquad", "granularity": "daily", "dimension": "Age, gender",
               "metrics": "Spend, swipes", "view_attribution_window": "7_day"},
              {"name": "b", "level": "Accounts", "granularity": "hourly", "metrics": []}]}
            """);

    List<ReportSpec> reports = config.get(Settings.REPORTS);
    List<String> metrics = List.of("spend", "swipes");
    assertThat(reports)
        .containsExactly(
            new ReportSpec(
                "a", "ad_squad", Granularity.DAY, "age,gender", metrics, null, "7_DAY", null),
            new ReportSpec("b", "ad_account", Granularity.HOUR, null, List.of(), null, null, null));
    assertThat(reports.get(0).attribution(config.attribution()))
        .isEqualTo(new Attribution("28_DAY", "7_DAY", "impression"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "name": "My Report", "level": "ad", "granularity": "day"          | lower snake case
          "name": "r", "level": "pixel", "granularity": "day"               | ad_squad or ad
          "name": "r", "level": "ad"                                        | granularity is missing
          "name": "r", "level": "ad", "granularity": "day", "metric": "x"   | Did you mean metrics?
          """)
  void wrongReportIsRefused(String fields, String advice) {
    assertThat(load.fileProblems("{\"reports\": [{" + fields + "}]}"))
        .singleElement(STRING)
        .startsWith("reports: Report 1")
        .contains(advice);
  }

  @Test
  void furtherCheckSeesTheReportsThatParsed() {
    List<String> problems =
        load.fileProblems(
            """
            {"view_attribution_window": "7_DAY", "reports": [
              {"name": "a", "level": "ad", "granularity": "DAY", "swipe_up_attribution_window": "1_DAY"},
              {"name": "a", "level": "ad", "granularity": "HOUR"},
              "b"]}
            """,
            parsed -> List.of(parsed.get(Settings.REPORTS).size() + " parsed"));

    assertThat(problems)
        .satisfiesExactly(
            p -> assertThat(p).contains("Report 2: Another report has this name"),
            p -> assertThat(p).contains("Report 3 must be an object"),
            p -> assertThat(p).startsWith("Report a: view_attribution_window 7_DAY is longer"),
            p -> assertThat(p).isEqualTo("1 parsed"));
  }
}
