package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static snapchatads.acceptance.faults.Scene.AD_STATS;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.http.Call;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Sql;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** A refusal is a mere warning only where no row can have been expected. */
class RefusedAccountsTest {
  @AutoClose private final Scene scene = new Scene("a", "bad", "c");
  private final TestSnap snap = scene.snap;
  private final Tap tap = scene.tap().select("ad_accounts", "campaigns", AD_STATS);

  @ParameterizedTest(name = "{0} for a {1} account exits with {2}")
  @CsvSource({
    "403, discovered, 0",
    "404, discovered, 0",
    "400, discovered, 3",
    "500, discovered, 3",
    "403, named, 3",
    "404, named, 3",
    "400, named, 3",
    "403, bookmarked, 3",
    "404, bookmarked, 3",
    "400, bookmarked, 3"
  })
  void oneBadAccountOfThreeIsNamedAndKeepsItsBookmark(int status, String kind, int exitCode) {
    JsonNode before = kind.equals("bookmarked") ? tap.sync().lastState() : TapRun.parse("{}");
    snap.clearRequests().when(snap.underAccount("bad")).always(Fault.status(status));

    Tap second = kind.equals("named") ? tap.set("ad_account_ids", "a,bad,c") : tap;
    TapRun run = second.state(before).sync().exited(exitCode);

    scene.assertWhole(run, "a");
    scene.assertWhole(run, "c");
    assertThat(exitCode == 0 ? run.warnings() : run.errors())
        .hasSize(exitCode == 0 ? 1 : 2)
        .allSatisfy(message -> assertThat(message).contains("(bad)", "answered " + status));
    String bookmark = "/bookmarks/" + AD_STATS + "/bad";
    assertThat(run.lastState().at(bookmark)).isEqualTo(before.at(bookmark));
    assertThat(snap.requests(snap.underAccount("bad"))).hasSizeLessThan(status < 500 ? 4 : 60);
  }

  @Test
  void anAccountThatWasNeverReadableStaysAWarningEvenWhenItGoes() {
    snap.forbid("bad");
    JsonNode state = tap.sync().succeeded().lastState();

    assertThat(tap.state(state).sync().succeeded().warnings()).hasSize(1);
    snap.account("bad").unlist();
    assertThat(tap.state(state).sync().succeeded().warnings()).isEmpty();
  }

  @Test
  void aBookmarkedAccountThatLeavesTheListFailsUntilItIsExcluded() {
    Tap next = tap.state(tap.sync().lastState()).set("activate_version", true);
    snap.account("bad").unlist();

    TapRun run = next.sync().exited(3);

    assertThat(run.errors()).singleElement().asString().contains("no longer sees account bad");
    assertThat(run.messages("ACTIVATE_VERSION")).isEmpty();
    assertThat(UpsertedRows.hasBookmark(run, AD_STATS, "bad")).isTrue();
    next.set("exclude_ad_account_ids", "bad").sync().succeeded();
  }

  @Test
  void aNamedAccountThatTheTokenCannotSeeStopsNoOther() {
    TapRun run =
        tap.set("ad_account_ids", "a,unseen,c").set("activate_version", true).sync().exited(3);

    scene.assertWhole(run, "a");
    scene.assertWhole(run, "c");
    assertThat(run.errors())
        .singleElement()
        .asString()
        .contains("unseen", "adaccount a", "adaccount bad", "adaccount c");
    assertThat(run.messages("ACTIVATE_VERSION")).isEmpty();
  }

  @Test
  void aLostClientIsReportedOnceAndKeepsItsBookmark() {
    Tap named = tap.set("ad_account_ids", "a,bad");
    JsonNode before = named.sync().succeeded().lastState();
    snap.account("bad").unlist();

    TapRun run = named.state(before).sync().exited(3);

    assertThat(run.errors()).singleElement().asString().contains("cannot see ad account bad");
    String bookmark = "/bookmarks/" + AD_STATS + "/bad";
    assertThat(run.lastState().at(bookmark)).isNotEmpty().isEqualTo(before.at(bookmark));
  }

  @Test
  void aLostClientMakesARunOfOrganizationStreamsPartialToo() {
    TapRun run = scene.tap().select("organizations").set("ad_account_ids", "a,unseen").sync();

    assertThat(run.exited(3).records("organizations")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"organisation_id": "gone"}                        | organization gone | (org)
          {"organisation_id": "other", "ad_accounts": ["c"]} | ad account c      | under org.
          """)
  void anEntryOfOrgAccountIdsThatIsNotFoundStopsNoOther(String entry, String what, String hint) {
    snap.world().organization("other");
    String good = "{\"organisation_id\": \"org\", \"ad_accounts\": [\"a\"]}";

    TapRun run = tap.set("org_account_ids", "[" + entry + "," + good + "]").sync().exited(3);
    TapRun alone = tap.set("org_account_ids", "[" + entry + "]").sync().exited(2);

    scene.assertWhole(run, "a");
    assertThat(run.errors()).singleElement().asString().contains(what, hint);
    assertThat(alone.stderr()).contains(what, hint);
  }

  @Test
  void withNoOtherAccountAnUnseenOneIsWrongInput() {
    TapRun run = tap.set("ad_account_ids", "unseen").sync().exited(2);

    assertThat(run.stdout()).isEmpty();
    assertThat(run.stderr()).contains("unseen", "adaccount a", "adaccount bad", "adaccount c");
  }

  @Test
  void checkListsTheOtherAccountsAndDoesNotPass() {
    TapRun run = tap.set("ad_account_ids", "a,unseen").run("check").exited(1);

    assertThat(run.stdout()).contains("adaccount a").doesNotContain("Ready to sync");
    assertThat(run.errors()).singleElement().asString().contains("cannot see ad account unseen");
  }

  @Test
  void inSqlOnlyTheQueriesThatTheUnseenAccountCannotChangeAreAnswered() throws SQLException {
    String count = "SELECT COUNT(*) FROM campaigns";
    try (Sql sql = new Sql(snap, "AdAccountIds=a,unseen")) {
      assertThat(sql.number(count + " WHERE ad_account_id = 'a'")).isEqualTo(2);
      assertThat(sql.number(count + " WHERE id = 'a-c1'")).isEqualTo(1);
      for (String where : List.of("", " WHERE ad_account_id IN ('a', 'unseen')")) {
        assertThatThrownBy(() -> sql.number(count + where))
            .hasMessageContainingAll("cannot see ad account unseen", "adaccount a");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[]",
        "[{'organisation_id': 'org'}]",
        "[{'organisation_id': 'agency'}]",
        "[{'organisation_id': 'agency', 'ad_accounts': ['a']}]",
        "[{'organisation_id': 'org', 'ad_accounts': ['c']}, {'organisation_id': 'agency'}]"
      })
  void anAccountThatTwoOrganizationsListIsReadOnceThroughEither(String entries) {
    snap.account("a").shareWith(snap.world().organization("agency"));

    TapRun run = tap.set("org_account_ids", entries.replace('\'', '"')).sync().succeeded();

    scene.assertWhole(run, "a");
    assertThat(run.records("ad_accounts")).extracting("id").containsOnlyOnce("a");
  }

  @Test
  void aRunThatCanReadNoAccountFails() {
    snap.forbid("a").forbid("bad").forbid("c");

    assertThat(tap.sync().exited(1).errors())
        .singleElement()
        .asString()
        .startsWith("No account could be read.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stats", "ads", "campaigns"})
  void anAccountThatGivesSomeStreamsMustGiveItsStatsAndMainLists(String path) {
    snap.when(snap.underAccount("bad").and(Calls.list(path))).always(Fault.status(403));

    TapRun run = scene.tap().sync().exited(3);

    assertThat(run.errors()).allSatisfy(error -> assertThat(error).contains("(bad)", "403"));
  }

  @Test
  void aWindowRefusedAfterAnEmptyOneIsAFailure() {
    Predicate<Call> march = call -> call.parameter("end_time").startsWith("2026-03-11");
    snap.when(snap.underAccount("bad").and(march)).always(Fault.status(404));

    scene.tap().startDate("2026-01-20").select(AD_STATS).sync().exited(3);
  }

  @Test
  void aListThatNeedsAHigherRoleIsAWarningUntilItHasBeenRead() {
    Tap invoices = scene.tap().select("campaigns", "invoices");
    JsonNode state = invoices.sync().lastState();
    snap.when(snap.underAccount("bad").and(Calls.list("invoices"))).always(Fault.status(403));

    assertThat(invoices.sync().succeeded().warnings())
        .singleElement()
        .asString()
        .contains("invoices", "(bad)");
    invoices.state(state).sync().exited(3);
  }

  @Test
  void aRefusedPixelIsAWarningOnlyWhereItsRowsCannotBeExpectedAndNeverAWholeRead() {
    Tap conversions = twoPixels().set("activate_version", true);
    TapRun whole = conversions.sync().succeeded();
    snap.when(call -> call.path().contains("/pixels/shut/")).always(Fault.status(403));

    TapRun first = conversions.sync().succeeded();
    TapRun second = conversions.state(first.lastState()).sync().succeeded();
    TapRun named = conversions.set("ad_account_ids", "a").sync().exited(3);
    TapRun readBefore = conversions.state(whole.lastState()).sync().exited(3);

    assertThat(whole.records("custom_conversions")).hasSize(2);
    assertThat(whole.messages("ACTIVATE_VERSION")).isNotEmpty();
    for (TapRun run : List.of(first, second, named, readBefore)) {
      assertThat(run.records("custom_conversions")).extracting("pixel_id").containsExactly("open");
      assertThat(run.messages("ACTIVATE_VERSION")).isEmpty();
      assertThat(run.exitCode() == 0 ? run.warnings() : run.errors())
          .singleElement()
          .asString()
          .contains("(shut)", "403");
    }
  }

  @Test
  void inSqlARefusedPixelOfANamedAccountIsAnError() throws SQLException {
    twoPixels();
    snap.when(call -> call.path().contains("/pixels/shut/")).always(Fault.status(403));

    try (Sql sql = new Sql(snap, "AdAccountIds=a")) {
      assertThatThrownBy(() -> sql.rows("SELECT id FROM custom_conversions"))
          .hasMessageContainingAll("(a)", "403");
    }
  }

  private Tap twoPixels() {
    for (String id : List.of("shut", "open")) {
      snap.account("a").child(EntityKind.PIXEL, id).add(EntityKind.CUSTOM_CONVERSION, null);
    }
    return scene.tap().select("custom_conversions");
  }

  @Test
  void aRefusedTableThatBelongsToNoAccountIsAFailure() {
    snap.when(Calls.list("gender")).always(Fault.status(404));

    scene.tap().select("campaigns", "targeting_genders").sync().exited(3);
  }

  @ParameterizedTest(name = "{0} on {1} exits with {2}")
  @CsvSource({
    "403, /me/organizations, 1",
    "403, /other/adaccounts, 0",
    "500, /other/adaccounts, 3"
  })
  void aListOfParentsThatFailsIsReported(int status, String path, int exitCode) {
    snap.world().organization("other").account("hidden");
    snap.when(call -> call.path().endsWith(path)).always(Fault.status(status));

    TapRun run = tap.sync().exited(exitCode);

    assertThat(exitCode == 0 ? run.warnings() : run.errors())
        .singleElement()
        .asString()
        .contains("answered " + status);
  }

  @Test
  void aForbiddenOrganizationThatHidesABookmarkedAccountIsAFailure() {
    snap.world().organization("other").account("hidden");
    JsonNode state = tap.sync().lastState();
    snap.when(call -> call.path().endsWith("/other/adaccounts")).always(Fault.status(403));

    assertThat(tap.state(state).sync().exited(3).errors())
        .anyMatch(error -> error.contains("hidden"));
  }
}
