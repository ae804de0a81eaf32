package snapchatads.cli.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

class QueryCommandTest {
  private static final String SPEND =
      """
      SELECT c.name, SUM(s.spend) AS spend FROM campaign_stats_daily s
      JOIN campaigns c ON c.id = s.id GROUP BY c.name ORDER BY c.name\
      """;

  @AutoClose private final Shop shop = new Shop();
  private final Tap tap = shop.tap;

  private String query(String format, String sql) {
    return tap.run("query", "--format", format, sql).succeeded().stdout();
  }

  @Test
  void pipeGetsCsv() {
    assertThat(tap.run("query", SPEND).succeeded().stdout())
        .isEqualTo("name,spend\nSpring,7750000\nSummer,2000000\n");
  }

  @Test
  void terminalGetsATable() {
    assertThat(tap.onTerminal().run("query", SPEND).succeeded().stdout())
        .isEqualTo(
            """
            name      spend
            ------  -------
            Spring  7750000
            Summer  2000000
            """);
  }

  @Test
  void valuesAreExactInEveryFormat() {
    String sql =
        """
        SELECT 9007199254740993 AS big, 0.000000012345678901234567 AS tiny, 1e3 AS round,
          TRUE AS yes, NULL AS nothing, '' AS empty, DATE '2026-03-08' AS d,
          TIMESTAMP WITH TIME ZONE '2026-03-08 00:00:00-08:00' AS t\
        """;

    assertThat(query("csv", sql))
        .endsWith(
            "\n9007199254740993,0.000000012345678901234567,1000,true,,\"\",2026-03-08,"
                + "2026-03-08T08:00:00Z\n");
    assertThat(query("jsonl", sql))
        .isEqualTo(
            """
            {"big":9007199254740993,"tiny":0.000000012345678901234567,"round":1000,"yes":true,\
            "nothing":null,"empty":"","d":"2026-03-08","t":"2026-03-08T08:00:00Z"}
            """);
  }

  @Test
  void formulaStaysTextInCsvButANegativeNumberStaysANumber() {
    shop.shoes.named("=HYPERLINK(\"x\",\"y\")");
    shop.hats.named("-20% \n🎩");

    assertThat(query("csv", "SELECT name, -1 AS \"+n\" FROM ad_accounts ORDER BY id"))
        .isEqualTo("name,'+n\n\"'=HYPERLINK(\"\"x\"\",\"\"y\"\")\",-1\n\"'-20% \n🎩\",-1\n");
  }

  @Test
  void tableDefusesControlCharactersAndAlignsWideOnes() {
    shop.shoes.named("\033[2J\n");
    shop.hats.named("帽子");

    assertThat(query("table", "SELECT name, id FROM ad_accounts ORDER BY id"))
        .endsWith("\n\\u001b[2J\\n  a1\n帽子         a2\n");
  }

  @Test
  void tableGoesOnPastTheRowsThatSetItsWidths() {
    assertThat(query("table", "SELECT x FROM SYSTEM_RANGE(1, 2500)").lines())
        .hasSize(2502)
        .endsWith("2500");
  }

  @Test
  void columnsOfOneNameBothReachJson() {
    assertThat(
            query("jsonl", "SELECT a.id, c.id FROM ads a JOIN campaigns c ON c.id = a.campaign_id"))
        .contains("{\"id\":\"ad1\",\"id_2\":\"c1\"}\n");
  }

  @Test
  void noRowsStillGiveAHeader() {
    assertThat(query("csv", "SELECT id, name FROM ads WHERE name = 'none'")).isEqualTo("id,name\n");
  }

  @Test
  void sqlMayStartWithAComment() {
    assertThat(tap.run("query", "--", "-- one\nSELECT 1 AS n").succeeded().stdout())
        .isEqualTo("n\n1\n");
    assertThat(tap.run("query", "-- one\nSELECT 1").exited(2).stderr()).contains("a -- of its own");
  }

  @Test
  void sqlComesFromAFileOrStdinHoweverItWasSaved(@TempDir Path folder) throws IOException {
    String sql = "\uFEFF-- Hats\r\nSELECT 'é' AS n;\r\n";
    for (Charset charset : List.of(UTF_8, UTF_16LE, UTF_16BE)) {
      Path file = Files.writeString(folder.resolve("q.sql"), sql, charset);
      assertThat(tap.run("query", "-f", file.toString()).succeeded().stdout()).isEqualTo("n\né\n");
    }
    assertThat(tap.stdin(sql).run("query").succeeded().stdout()).isEqualTo("n\né\n");
    assertThat(tap.stdin(sql).run("query", "-").succeeded().stdout()).isEqualTo("n\né\n");

    Path latin = Files.writeString(folder.resolve("q.sql"), "SELECT 'é'", ISO_8859_1);
    assertThat(tap.run("query", "-f", latin.toString()).exited(2).stderr()).contains("UTF-8");
    assertThat(tap.run("query", "-f", "none.sql").exited(2).stderr()).contains("does not exist");
    assertThat(tap.run("query", "-f", "none.sql", "SELECT 1").exited(2).stderr()).contains("both");
  }

  @Test
  void showTablesAndDescribeListWhatThereIs() {
    assertThat(query("csv", "show tables;")).contains("\ncampaigns,", "\nad_stats_daily,Each ad");
    assertThat(query("csv", "DESCRIBE AdStats"))
        .startsWith("column_name,type,is_key,description\nid,character varying,true,")
        .contains("\nspend,bigint,false,");
  }

  @Test
  void tableRoundsLongDecimalsAndCsvKeepsThem() {
    String sql = "SELECT 0.66666666666 a, 1234.567891 b, 0.00000000126 c, 0.000000000 d";

    assertThat(query("table", sql)).endsWith("\n0.666667  1234.567891  0.0000000013  0.000000\n");
    assertThat(query("csv", sql)).contains("0.66666666666,1234.567891,0.00000000126,");
  }

  @Test
  void startDateAndEndDateBelongToSyncs() {
    Tap narrow = tap.startDate("2026-03-03").endDate("2026-03-03");
    String sql = "SELECT SUM(spend) s FROM ad_stats_daily";

    assertThat(narrow.run("query", sql).succeeded().stdout()).isEqualTo("s\n9750000\n");
    assertThat(narrow.set("ad_account_ids", "a2").run("query", sql).stdout()).contains("2000000");
    assertThat(
            tap.set("jdbc_url", "jdbc:snapchatads:StartDate=2026-03-03").run("query", sql).stdout())
        .contains("3250000");
  }

  @Test
  @Timeout(60)
  void terminalShowsABarWhileTheQueryWaits() {
    ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    shop.snap.onRequest(
        call -> {
          while (Calls.stats().test(call) && !stderr.toString(UTF_8).contains("0/2")) {
            LockSupport.parkNanos(10_000_000);
          }
        });

    TapRun run =
        tap.onTerminal()
            .stderrTo(stderr)
            .run("query", "SELECT SUM(spend) FROM ad_stats_daily WHERE date = '2026-03-02'");

    assertThat(run.succeeded().stdout()).endsWith("6500000\n");
    assertThat(run.stderr()).contains("0/2", "req/s");
  }

  @Test
  void spendThatDoesNotAddUpIsPrintedAndExits3OnceItsDayIsFinal() {
    shop.snap.when(Calls.breakdown()).always(Fault.empty());
    shop.hats.campaign("c2").adSquad("s2").ad("ad2").spends("2026-03-09", 5_000_000);
    String sql = "SELECT COUNT(*) n FROM ad_stats_daily WHERE ad_account_id = 'a2' AND date = ";

    TapRun run = tap.run("query", sql + "'2026-03-02'").exited(3);

    assertThat(run.stdout()).isEqualTo("n\n0\n");
    assertThat(run.warnings()).singleElement().asString().contains("2026-03-02 by -2");
    assertThat(
            tap.set("spend_tolerance", 1).run("query", sql + "'2026-03-02'").succeeded().warnings())
        .hasSize(1);
    tap.run("query", sql + "'2026-03-09'").succeeded();
  }

  @Test
  void refusedMetricExits3() {
    shop.snap.refuse("swipes", true);

    TapRun run =
        tap.run("query", "SELECT SUM(swipes) n FROM ad_stats_daily WHERE date = '2026-03-02'");

    assertThat(run.exited(3).warnings()).singleElement().asString().contains("swipes");
  }

  @Test
  void accountThatWasLeftOutIsNamed() {
    shop.snap.forbid("a2");

    TapRun run = tap.run("query", "SELECT id FROM ads").succeeded();

    assertThat(run.stdout()).isEqualTo("id\nad1\n");
    assertThat(run.warnings()).singleElement().asString().contains("a2");
  }

  @Test
  void refusalBySnapIsAFailureAndNoMistake() {
    shop.snap.forbid("a2");

    assertThat(tap.run("query", "SELECT id FROM ads WHERE ad_account_id = 'a2'").exited(1).stdout())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "SELECT * FROM campains           | Did you mean campaigns?",
        "SELECT a.stattus FROM ads a      | Did you mean status?",
        "SELECT spend FROM ads            | such as ad_stats_daily",
        "SELECT * FROM (SELECT 7 n, id FROM ads GROUP BY n, id) | Leave constants out",
        "SELECT xyzzy FROM ads            | DESCRIBE lists",
        "SELECT b.name FROM ads a         | Check the alias",
        "DESCRIBE campains                | Did you mean campaigns?",
        "SELECT * FROM AdStats WHERE Granularity = 'HOUR' | ad_stats_hourly",
        "SELECT clicks FROM ad_stats_daily | swipes",
        "SELECT cpm FROM ad_stats_daily   | 1000 * SUM(spend_amount)",
        "SELECT landing_page_views FROM ad_stats_daily | extra_metrics",
        "SELECT CURRENT_DATE - INTERVAL '7 days' | Write INTERVAL '7' DAY.",
        "SELECT CURRENT_DATE - INTERVAL 2 WEEK | Write 2 * INTERVAL '7' DAY.",
        "SELECT date AS day FROM ad_stats_daily | quote it: \"day\"",
        "SELECT 1 FROM ad_stats_daily WHERE action_report_time LIKE 'i%' | = or IN",
        "SELECT * FORM ads                | Syntax error at \"FORM ads\"",
        "SELECT name, COUNT(*) FROM ads   | GROUP BY",
        "SELECT DATE 'yesterday'          | yesterday",
        "DELETE FROM ads                  | read-only",
        "` `                              | empty"
      })
  void mistakeGetsOneShortLine(String sql, String message) {
    TapRun run = tap.run("query", sql).exited(2);

    assertThat(run.stdout()).isEmpty();
    assertThat(run.stderr()).hasLineCount(1).contains(message).doesNotContain("SQL statement");
  }
}
