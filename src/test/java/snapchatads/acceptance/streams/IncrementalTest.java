package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** The two ways to keep an entity table current: INCREMENTAL, and {@code activate_version}. */
final class IncrementalTest {
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-10T20:00:00Z"));
  private final Entity account = snap.account("a1");
  private final Tap campaigns = incremental("campaigns");

  @BeforeEach
  void addCampaigns() {
    account.campaign("old").editedOn("2024-01-10");
    account.campaign("recent").editedOn("2026-03-01");
  }

  @AfterEach
  void stop() {
    snap.close();
  }

  @Test
  void laterRunsSendWhatChangedSinceTheLatestEdit() {
    TapRun first = campaigns.startDate("2026-03-05").sync();
    account.campaign("new").createdOn("2026-03-09");

    TapRun second = campaigns.state(first.lastState()).sync();

    assertThat(ids(first, "campaigns")).containsExactly("old", "recent");
    assertThat(ids(second, "campaigns")).containsExactlyInAnyOrder("recent", "new");
    assertThat(second.schema("campaigns").get("bookmark_properties"))
        .hasToString("[\"updated_at\"]");
  }

  @Test
  void aNewAccountAndADeletionNeedNoRecentEdit() {
    JsonNode state = campaigns.sync().lastState();
    snap.account("a2").campaign("elsewhere").editedOn("2023-01-01");
    account.campaign("old").delete();

    assertThat(ids(campaigns.state(state).sync(), "campaigns")).contains("elsewhere", "old");
  }

  @Test
  void aRowWithoutUpdatedAtIsSentOnEveryRun() {
    account.child(EntityKind.SEGMENT, "1").editedOn("2025-01-01");
    account.child(EntityKind.SEGMENT, "2").editedOn("2026-01-01");
    account.child(EntityKind.SEGMENT, "3").remove("updated_at");
    Tap segments = incremental("audience_segments");

    TapRun second = segments.state(segments.sync().lastState()).sync();

    assertThat(ids(second, "audience_segments")).containsExactlyInAnyOrder("2", "3");
  }

  @Test
  void anEditBehindTheReaderArrivesInTheNextRun() {
    for (int i = 0; i < 50; i++) {
      account.campaign("c" + i);
    }
    Instant start = snap.world().now();
    snap.onRequest(
        call -> {
          if (Calls.laterPage().test(call)) {
            account.campaign("old").named("renamed").editedAt(start.plusSeconds(1));
            account.campaign("c49").editedAt(start.plusSeconds(2));
          }
        });
    TapRun first = campaigns.set("page_size", 50).sync().succeeded();
    snap.world().setNow(start.plusSeconds(60));

    TapRun second = campaigns.state(first.lastState()).sync().succeeded();

    assertThat(first.records("campaigns")).extracting("name").doesNotContain("renamed");
    assertThat(second.records("campaigns")).extracting("name").contains("renamed");
  }

  @Test
  void aStreamWithoutUpdatedAtIsReadInFullWithAWarning() {
    TapRun run = incremental("targeting_genders").sync().succeeded();

    assertThat(run.warnings()).singleElement().asString().contains("read in full");
    assertThat(run.records("targeting_genders"))
        .hasSameSizeAs(snap.oracle().targeting("demographics/gender"));
  }

  @Test
  void fullTablesGetARisingVersionThatIsActivatedAfterTheirRows() {
    account.campaign("recent").spends("2026-03-02", 1_000_000);
    Tap tap =
        campaigns
            .set("activate_version", true)
            .startDate("2026-03-01")
            .select("campaigns", "ad_accounts", "campaign_stats_daily", "campaign_stats_lifetime");

    TapRun first = tap.sync().succeeded();
    snap.world().setNow("2026-03-10T20:01:00Z");
    TapRun second = tap.state(first.lastState()).sync().succeeded();

    for (String stream : List.of("ad_accounts", "campaign_stats_lifetime")) {
      List<JsonNode> messages = afterSchema(second, stream);
      long version = messages.get(0).get("version").asLong();
      assertThat(messages)
          .extracting(each -> each.get("type").asText())
          .containsExactly("RECORD", "ACTIVATE_VERSION");
      assertThat(messages.get(1).get("version").asLong()).isEqualTo(version);
      assertThat(afterSchema(first, stream).get(0).get("version").asLong()).isLessThan(version);
    }
    for (String stream : List.of("campaigns", "campaign_stats_daily")) {
      assertThat(afterSchema(second, stream)).isNotEmpty().noneMatch(each -> each.has("version"));
    }
  }

  @Test
  void noVersionIsActivatedAfterAPartialRead() {
    snap.account("a2").campaign("elsewhere");
    Tap tap = Tap.on(snap).set("activate_version", true).select("campaigns");
    TapRun limited = tap.set("record_limit", 1).sync().succeeded();
    snap.when(snap.underAccount("a2")).always(Fault.status(400));

    assertThat(limited.messages("ACTIVATE_VERSION")).isEmpty();
    assertThat(tap.sync().exited(3).messages("ACTIVATE_VERSION")).isEmpty();
  }

  private Tap incremental(String stream) {
    return Tap.on(snap)
        .catalog(
            Catalogs.of(
                "{'stream': '%s', 'metadata': [{'breadcrumb': [], 'metadata': {'selected': true, 'replication-method': 'INCREMENTAL'}}]}"
                    .formatted(stream)));
  }

  private static List<Object> ids(TapRun run, String stream) {
    return run.succeeded().records(stream).stream().map(row -> row.get("id")).toList();
  }

  private static List<JsonNode> afterSchema(TapRun run, String stream) {
    return run.messages().stream()
        .filter(each -> each.path("stream").asText().equals(stream))
        .skip(1)
        .toList();
  }
}
