package snapchatads.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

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
        "SELECT spend FROM ads            | --discover lists",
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
