package snapchatads.acceptance.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.TapRun;

class StateFilesTest extends SyncFixture {
  private static final Path STATES = Path.of("src/test/resources/snapchatads/state");
  private static final String UUID = "0b9f1c52-7e3a-4d68-9a41-c5d2e8f07b13";

  /** STATE stands for the state of a first run. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "STATE",
        "{}\n{\"bookmarks\": {}}\nSTATE\n\n",
        "{\"type\": \"STATE\", \"value\": STATE}",
        "{\"singer_state\": STATE}",
        "{\"completed\": {\"singer_state\": STATE}, \"partial\": {}}",
        "\uFEFF// saved by hand\r\nSTATE\r\n"
      })
  void stateIsFoundAsTargetsAndPeopleLeaveIt(String form) {
    ad.spends("2026-04-02", 1).spends("2026-06-10", 2);
    String text = form.replaceAll("STATE(?!\")", daily.sync().lastState().toString());

    assertThat(spend(daily.file("--state", text).sync().succeeded()))
        .containsExactly("d1 2026-06-10 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\n",
        "{}",
        "null",
        "{\"bookmarks\": null}",
        "{\"bookmarks\": {\"ad_stats_daily\": {}}}",
        "{\"currently_syncing\": \"ads\"}",
        "{\"currently_syncing\": \"campaigns\"}",
        "{\"currently_syncing\": \"gone\"}"
      })
  void stateWithoutBookmarksRunsEveryStreamFromTheStart(String text) {
    ad.spends("2026-04-02", 1);

    TapRun run = tap.select(DAILY, "ads", "ad_accounts").file("--state", text).sync().succeeded();

    assertThat(spend(run)).containsExactly("d1 2026-04-02 1");
    assertThat(rows(run, "ad_accounts", "id")).containsExactly("a1");
    assertThat(run.warnings()).isEmpty();
  }

  @Test
  void stateOfARunWithNoRowsIsAccepted() {
    TapRun empty = daily.sync().succeeded();
    ad.spends("2026-06-10", 2);

    assertThat(spend(empty)).isEmpty();
    assertThat(spend(after(empty, daily))).containsExactly("d1 2026-06-10 2");
  }

  @Test
  void singerIosStateStartsFromTheStartDateWithOneWarning() {
    ad.spends("2026-04-02", 1);
    String theirs =
        """
        {"bookmarks": {
          "ad_stats_daily": {"end_time(parent_ad_id:d1)": "2026-06-19T22:00:00.000000Z"},
          "organizations": {"updated_at": "2026-01-31T08:00:00.000000Z"}}}
        """;

    TapRun run = daily.file("--state", theirs).sync().succeeded();

    assertThat(spend(run)).containsExactly("d1 2026-04-02 1");
    assertThat(run.warnings()).singleElement().asString().contains("singer-io", "start_date");
    assertThat(after(run, daily).warnings()).isEmpty();
  }

  @Test
  void singerIosBookmarksThatMeltanoMergesBesideOursAreNoReasonToWarn() {
    ad.spends("2026-04-02", 1);
    ObjectNode merged = daily.sync().succeeded().lastState().deepCopy();
    merged
        .withObject("/bookmarks/ad_stats_daily")
        .put("end_time(parent_ad_id:d1)", "2026-06-19T22:00:00Z");

    TapRun run = daily.state(merged).sync().succeeded();

    assertThat(run.warnings()).isEmpty();
    assertThat(spend(run)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[]",
        "{\"bookmarks\": 7}",
        "{\"bookmarks\": {\"ad_stats_daily\": [",
        "{\"streams\": []}",
        "{\"format\": 3}",
        "{\"bookmarks\": {\"ad_stats_daily\": {\"a1\": {\"due_days\": \"soon\"}}}}",
        "{\"bookmarks\": {\"ad_stats_daily\": {\"a1\": {\"ledger\": \"eJwL\"}}}}",
        "{\"bookmarks\": {\"ad_stats_daily\": {\"a1\": {\"first_day\": \"2026-02-30\"}}}}",
        "{\"bookmarks\": {\"ad_stats_daily\": {\"a1\": {\"sent\": \"eJwL\"}}}}",
        "{\"bookmarks\": {\"ad_stats_daily\": {\"a1\": {\"sent\": {}}}}}"
      })
  void damagedStateIsRefusedBeforeAnyOutput(String text) {
    TapRun run = daily.file("--state", text).sync().exited(2);

    assertThat(run.errors()).singleElement().asString().containsIgnoringCase("state");
  }

  /** Users hold files like these. They must never be written anew to make this test pass. */
  @ParameterizedTest
  @ValueSource(strings = {"format-1.json", "format-2.json"})
  void stateOfEachFormatStillYieldsItsZeroRows(String file) throws IOException {
    account.ad(UUID);
    String byCountry = "ad_stats_daily_by_country";
    List<String> streams = List.of(DAILY, "ad_stats_hourly", "ad_stats_lifetime", byCountry);
    ad.spends("2026-04-02", 1);

    TapRun run =
        tap.catalog(Catalogs.selecting(streams, List.of("spend")))
            .file("--state", Files.readString(STATES.resolve(file)))
            .sync()
            .succeeded();

    assertThat(rows(run, DAILY, "id", "start_time", "spend"))
        .containsExactly(UUID + " 2026-06-09T22:00:00Z 0", "d1 2026-05-31T22:00:00Z 0");
    assertThat(rows(run, "ad_stats_hourly", "id", "start_time", "spend"))
        .containsExactly(UUID + " 2026-06-10T09:00:00Z 0", "d1 2026-06-01T15:00:00Z 0");
    assertThat(rows(run, "ad_stats_lifetime", "id", "spend")).containsExactly(UUID + " 0", "d1 1");
    assertThat(rows(run, byCountry, "id", "country", "spend"))
        .containsExactly(
            UUID + " ae 0", UUID + " de 0", UUID + " fr 0", "d1 ae 0", "d1 de 0", "d1 fr 0");
  }
}
