package snapchatads.acceptance.foreign;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static snapchatads.acceptance.foreign.H2.column;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import snapchatads.acceptance.foreign.standin.StandInData;
import snapchatads.acceptance.foreign.standin.StandInDriver;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

/** Against a stand-in with CData's documented habits. The real driver is not tested. */
class CDataTest {
  private static final String URL =
      "jdbc:snapchatads:InitiateOAuth=REFRESH;OAuthRefreshToken=" + StandInData.TOKEN + ";";

  private static Path jar;

  @RegisterExtension final H2 restoresZone = new H2();

  @BeforeAll
  static void buildJar(@TempDir Path folder) throws IOException {
    jar = Jars.licensedStandIn(folder);
  }

  private static Tap tap(String properties) {
    return Tap.alone()
        .set("driver_jar", jar.toString())
        .set("jdbc_url", URL + properties)
        .clock(Clock.fixed(StandInData.NOW, UTC));
  }

  private static List<Tuple> dailySpend(String... ids) {
    return Stream.of(ids)
        .flatMap(
            id ->
                StandInData.days(id.substring(0, 2)).stream()
                    .map(day -> tuple(id, day.toString(), StandInData.spend(id, day))))
        .toList();
  }

  @Test
  void accountThatLosesItsLastCampaignKeepsItsRowsAndStopsNoRun() {
    Tap emptied =
        tap("Alter=\"DELETE FROM Campaigns WHERE AccountId = 'a1'\"").select("campaignstats");
    TapRun first = tap("").select("campaignstats").sync().succeeded();

    TapRun second = emptied.state(first.lastState()).sync().succeeded();

    assertThat(column(second, "campaignstats", "CampaignId"))
        .isNotEmpty()
        .doesNotContain("a1-c1", "a1-c2");
    assertThat(second.warnings())
        .anyMatch(warning -> warning.contains("differs") && warning.contains("(a1)"));
    emptied.state(second.lastState()).sync().succeeded();
  }

  @Test
  void rowIsZeroedOnlyOnADayThatTheAccountsSpendConfirms() {
    String agreeing =
        "UPDATE AccountStats a SET Spend = (SELECT SUM(Spend) FROM CampaignStats c WHERE c.Owner = a.AccountId"
            + " AND c.IntervalStartTime = a.IntervalStartTime AND c.Granularity = 'DAY') WHERE Granularity = 'DAY'";
    String withdrawn = "DELETE FROM CampaignStats WHERE CampaignId = 'a1-c1'";
    TapRun first = altered(agreeing).sync().succeeded();

    TapRun confirmed =
        altered(withdrawn + ";" + agreeing).state(first.lastState()).sync().succeeded();
    TapRun contradicted =
        altered(agreeing + ";" + withdrawn).state(first.lastState()).sync().succeeded();

    assertThat(first.warnings()).isEmpty();
    assertThat(confirmed.records("campaignstats"))
        .extracting("CampaignId", "Spend")
        .contains(tuple("a1-c1", 0L));
    assertThat(contradicted.warnings()).singleElement().asString().contains("differs", "(a1)");
    assertThat(
            contradicted.records("campaignstats").stream()
                .filter(row -> row.get("CampaignId").equals("a1-c1")))
        // A difference of a hundredth or less confirms a day.
        .allMatch(
            row ->
                StandInData.spend("a1-c1", Instant.parse((String) row.get("IntervalStartTime")))
                    <= 10_000);
  }

  private static Tap altered(String sql) {
    return tap("Alter=\"" + sql + '"').select("campaignstats");
  }

  @Test
  void tokensOfTheConfigStayOutOfTheDriversSharedFile() {
    Tap own = tap("").set("jdbc_url", "jdbc:snapchatads:").set("refresh_token", "not-the-token");

    // The stand-in's refusal repeats its settings.
    assertThat(own.sync().exited(1).stderr()).contains("OAuthSettingsLocation=memory://");
  }

  @Test
  void readsEveryOrganizationAccountAndDayInAnyHostZone() {
    TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Auckland"));

    TapRun run = tap("").sync().succeeded();

    assertThat(run.streams())
        .containsExactlyInAnyOrder(
            "organizations",
            "accounts",
            "campaigns",
            "adsquads",
            "ads",
            "accountstats",
            "campaignstats");
    assertThat(column(run, "organizations", "Id")).containsExactlyInAnyOrder("o1", "o2");
    assertThat(run.records("accounts"))
        .extracting("Id", "Test")
        .containsExactlyInAnyOrder(tuple("a1", false), tuple("a2", false), tuple("a3", true));
    assertThat(run.records("ads")).hasSize(6);
    assertThat(run.records("adsquads")).as("found by campaign").hasSize(6);
    assertThat(run.records("accountstats"))
        .extracting("AccountId", "IntervalStartTime", "Spend")
        .containsExactlyInAnyOrderElementsOf(dailySpend("a1", "a2", "a3"));
    assertThat(run.records("campaignstats"))
        .extracting("CampaignId", "IntervalStartTime", "Spend")
        .containsExactlyInAnyOrderElementsOf(
            dailySpend("a1-c1", "a1-c2", "a2-c1", "a2-c2", "a3-c1", "a3-c2"));
    assertThat(run.schema("campaignstats").get("key_properties"))
        .hasToString("[\"CampaignId\",\"IntervalStartTime\"]");
    assertThat(run.records("campaigns").get(0).keySet())
        .containsExactly("Id", "AccountId", "UpdatedAt");
    assertThat(run.stderr()).contains(StandInDriver.BANNER);
  }

  @Test
  void readsOrganizationTablesLookupsAndTwoColumnKeys() {
    TapRun run = tap("").select("members", "invoices", "geolocation*").sync().succeeded();

    assertThat(column(run, "members", "Id")).containsExactlyInAnyOrder("m1", "m2");
    assertThat(column(run, "geolocationcountries", "Code")).containsExactly("no", "in");
    assertThat(column(run, "invoices", "Amount"))
        .hasSize(3)
        .containsOnly(new BigDecimal("90071992547409.93"));
    assertThat(run.schema("invoices").get("key_properties")).hasToString("[\"Id\",\"AccountId\"]");
  }

  @Test
  void hourlyStreamHasEachHourAcrossAClockChange() {
    TapRun run =
        tap("AccountId=a1")
            .select("accountstats_hourly")
            .startDate("2026-03-02")
            .endDate("2026-03-16")
            .sync();

    Instant first = Instant.parse("2026-03-02T08:00:00Z");
    assertThat(run.succeeded().records("accountstats_hourly"))
        .extracting("AccountId", "IntervalStartTime", "Spend")
        .containsExactlyInAnyOrderElementsOf(
            Stream.iterate(first, hour -> hour.plusSeconds(3600))
                .limit(15 * 24 - 1)
                .map(hour -> tuple("a1", hour.toString(), StandInData.spend("a1", hour)))
                .toList());
  }

  @Test
  void nextRunStartsAtTheFirstDayThatWasNotFinal() {
    String lagging =
        "Alter=\"UPDATE AccountStats SET FinalizedDataEndTime = '2026-02-09 23:00:00'"
            + " WHERE AccountId = 'a2'\"";
    TapRun first = tap(lagging).select("accountstats").set("lookback_days", 3).sync().succeeded();
    TapRun second =
        tap("")
            .select("accountstats")
            .set("lookback_days", 3)
            .state(first.lastState())
            .sync()
            .succeeded();

    assertThat(first.records("accountstats"))
        .extracting("AccountId", "IntervalStartTime", "IsFinal")
        .contains(
            tuple("a2", "2026-02-08T23:00:00Z", true), tuple("a2", "2026-02-09T23:00:00Z", false));
    assertThat(firstStart(second, "a2")).isEqualTo("2026-02-09T23:00:00Z");
    assertThat(firstStart(second, "a1")).isEqualTo("2026-03-17T07:00:00Z");
  }

  private static String firstStart(TapRun run, String account) {
    return run.records("accountstats").stream()
        .filter(record -> record.get("AccountId").equals(account))
        .map(record -> record.get("IntervalStartTime").toString())
        .sorted()
        .findFirst()
        .orElseThrow();
  }

  @Test
  void keepsToTheAccountIdOfTheUrl() {
    TapRun run = tap("AccountId=a3;").select("campaigns", "members").sync().succeeded();

    assertThat(column(run, "campaigns", "Id")).containsExactlyInAnyOrder("a3-c1", "a3-c2");
    assertThat(column(run, "members", "Id")).containsExactly("m2");
  }

  @Test
  void maxRowsWarnsAndMovesNoBookmark(@TempDir Path folder) {
    TapRun run = tap("MaxRows=5;AutoCache=true").select("accountstats").sync().succeeded();

    assertThat(run.records("accountstats")).hasSize(5);
    assertThat(run.lastState().get("bookmarks")).isEmpty();
    assertThat(run.warnings())
        .anyMatch(line -> line.contains("MaxRows"))
        .anyMatch(line -> line.contains("AutoCache"));
    Tap cached = tap("AutoCache=true").select("accountstats");
    assertThat(cached.run("load", "--quiet", "--into", folder.toString()).succeeded().stderr())
        .contains("AutoCache");
  }

  @Test
  void rowOutsideTheWindowFailsTheStreamAndMovesNoBookmark() {
    TapRun run = tap("Deaf=true").select("accountstats").endDate("2026-01-20").sync().exited(1);

    assertThat(run.records("accountstats")).isEmpty();
    assertThat(run.lastState().get("bookmarks")).isEmpty();
    assertThat(run.errors())
        .hasSize(3)
        .allMatch(
            line -> line.contains("accountstats") && line.contains("2026-01-01 to 2026-01-20"));
  }

  @Test
  void missingColumnFailsOnlyItsStream() {
    TapRun run =
        tap("Alter=\"ALTER TABLE CampaignStats DROP COLUMN IntervalStartTime\"").sync().exited(3);

    assertThat(run.errors())
        .singleElement()
        .asString()
        .contains("campaignstats", "no column IntervalStartTime");
    assertThat(run.records("accountstats")).hasSameSizeAs(dailySpend("a1", "a2", "a3"));
  }

  @Test
  void accountsWithoutOrganizationIdEndTheRunByName() {
    TapRun run = tap("Alter=\"ALTER TABLE Accounts DROP COLUMN OrganizationId\"").sync().exited(1);

    assertThat(run.errors())
        .singleElement()
        .asString()
        .contains("Accounts has no column OrganizationId");
  }

  @Test
  void incrementalEntitiesTakeOneQueryForEachAccount() {
    JsonNode catalog = H2.incremental("campaigns", "UpdatedAt");
    TapRun first = tap("").catalog(catalog).sync().succeeded();
    TapRun second = tap("").catalog(catalog).state(first.lastState()).sync().succeeded();

    assertThat(first.records("campaigns")).hasSize(6);
    assertThat(column(second, "campaigns", "Id"))
        .containsExactlyInAnyOrder("a1-c2", "a2-c2", "a3-c2");
    assertThat(second.stderr().lines())
        .filteredOn(line -> line.contains("FROM [Campaigns]"))
        .hasSize(3);
  }

  @Test
  void credentialsMayStandInTheConfig() {
    TapRun run =
        tap("")
            .unset("jdbc_url")
            .set("refresh_token", StandInData.TOKEN)
            .set("view_attribution_window", "7_DAY")
            .options("--table", "Ad_Squads", "--limit", "4")
            .sync()
            .succeeded();

    assertThat(run.streams()).containsExactly("adsquads");
    assertThat(run.records("adsquads")).hasSize(4);
    assertThat(run.warnings())
        .singleElement()
        .asString()
        .contains("view_attribution_window has no effect");
  }

  @Test
  void checkListsAllAccounts() {
    assertThat(tap("").run("check").succeeded().stdout())
        .contains("Shoes", "Skis", "Tea", "Asia/Kolkata");
  }

  @Test
  void queryGoesToTheDriverAndItsBannerStaysOffStdout() {
    TapRun run = tap("").run("query", "SELECT [Id], [CreatedAt] FROM [Accounts] WHERE [Id] = 'a3'");

    assertThat(run.succeeded().stdout()).isEqualTo("Id,CreatedAt\na3,2026-01-01T12:00:00Z\n");
  }
}
