package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.TestSnap;

final class CatalogTest {
  private final TestSnap snap =
      TestSnap.start(
          new WorldPlan().now("2026-03-10T11:30:00Z").accounts(1).perAccount(1, 1, 2).ageDays(5));
  private final Tap tap = Tap.on(snap);

  @AfterEach
  void stop() {
    snap.close();
  }

  @Test
  void discoveryNeedsNoRequestAndItsOutputSyncsWhatNoCatalogDoes() {
    JsonNode catalog = tap.discover();
    assertThat(snap.requests()).isEmpty();

    TapRun without = tap.sync().succeeded();
    TapRun with = tap.catalog(catalog).sync().succeeded();

    assertThat(with.warnings()).isEmpty();
    assertThat(with.streams())
        .containsExactlyInAnyOrder(
            "organizations",
            "ad_accounts",
            "campaigns",
            "ad_squads",
            "ads",
            "creatives",
            "ad_account_stats_daily",
            "campaign_stats_daily",
            "ad_squad_stats_daily",
            "ad_stats_daily");
    for (String stream : without.streams()) {
      assertThat(with.records(stream)).isNotEmpty().hasSameElementsAs(without.records(stream));
    }
  }

  @Test
  void discoverySelectsWhatTheGlobsName() {
    JsonNode catalog = tap.select("ad?", "CAMPAIGN_**_lifetime").discover();

    assertThat(tap.catalog(catalog).sync().succeeded().streams())
        .containsExactlyInAnyOrder("ads", "campaign_stats_lifetime");
  }

  @Test
  void bothSampleFilesRun() throws IOException {
    ObjectNode config = (ObjectNode) TapRun.parse(Files.readString(Path.of("config.sample.json")));
    snap.settings().forEach(config::put);

    TapRun run =
        tap.file("--config", config.toString())
            .options("--catalog", "catalog.sample.json")
            .sync()
            .succeeded();

    assertThat(run.warnings()).isEmpty();
    assertThat(run.streams()).containsExactlyInAnyOrder("campaigns", "ads", "campaign_stats_daily");
    assertThat(run.streams()).noneMatch(stream -> run.records(stream).isEmpty());
    assertThat(Catalogs.columns(run.schema("campaigns")))
        .contains("name")
        .doesNotContain("other_fields");
    assertThat(run.schema("ads").get("bookmark_properties")).hasSize(1);
    assertThat(Catalogs.columns(run.schema("campaign_stats_daily")))
        .contains("id", "start_time", "spend_amount")
        .hasSize(11);
  }

  /** Meltano turns every node off, keys included, and then applies its patterns. */
  @Test
  void meltanosEditsChooseStreamsColumnsAndMethods() {
    JsonNode catalog = tap.discover();
    for (JsonNode entry : Catalogs.entries(catalog)) {
      ((ObjectNode) entry).put("selected", false);
      entry
          .get("metadata")
          .forEach(item -> ((ObjectNode) item.get("metadata")).put("selected", false));
    }
    ObjectNode ads =
        Catalogs.entry(catalog, "ads")
            .put("selected", true)
            .put("replication_method", "INCREMENTAL");
    Catalogs.metadata(ads, "")
        .put("selected", true)
        .put("replication-method", "INCREMENTAL")
        .put("replication-key", "updated_at");
    Catalogs.metadata(ads, "name").put("selected", true);
    ObjectNode stats = Catalogs.entry(catalog, "ad_stats_daily").put("selected", true);
    List.of("", "spend_amount")
        .forEach(column -> Catalogs.metadata(stats, column).put("selected", true));

    TapRun run = tap.catalog(catalog).sync().succeeded();

    assertThat(run.streams()).containsExactlyInAnyOrder("ads", "ad_stats_daily");
    assertThat(Catalogs.columns(run.schema("ads"))).containsExactly("id", "name", "updated_at");
    assertThat(Catalogs.columns(run.schema("ad_stats_daily")))
        .containsExactly("id", "start_time", "spend_amount");
    assertThat(run.records("ad_stats_daily"))
        .extracting("spend_amount")
        .hasSameElementsAs(
            tap.sync().records("ad_stats_daily").stream()
                .map(row -> row.get("spend_amount"))
                .toList());
  }

  @Test
  void olderSpellingsCountInADiscoveredCatalog() {
    JsonNode catalog = tap.select("ads").discover();
    Catalogs.entry(catalog, "media").withObjectProperty("schema").put("selected", true);
    Catalogs.entry(catalog, "ads").put("replication_method", "INCREMENTAL");

    TapRun run = tap.file("--properties", catalog.toString()).sync().succeeded();

    assertThat(run.streams()).containsExactlyInAnyOrder("ads", "media");
    assertThat(run.schema("ads").get("bookmark_properties")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'tap_stream_id': 'ads'}                                                            | ads
          {'stream': 'ads', 'schema': {'selected': true}}                                     | ads
          {'stream': 'ads', 'metadata': [{'breadcrumb': [], 'metadata': {'selected': 'True'}}]} | ads
          {'tap_stream_id': 'ads', 'stream': 'snap_ads'}                                      | snap_ads
          {'tap_stream_id': 'ads', 'stream': 'ads', 'stream_alias': 'my_ads'}                 | my_ads
          {'stream': 'ads'}, {'stream': 'gone', 'selected': false}                            | ads
          """)
  void handWrittenEntriesAreEnough(String entries, String stream) {
    TapRun run = tap.catalog(Catalogs.of(entries)).sync().succeeded();

    assertThat(run.streams()).containsExactly(stream);
    assertThat(run.records(stream)).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          ""                                                                     | selects no stream
          {'stream': 'ads', 'schema': {'selected': false}}                       | selects no stream
          {'stream': 'campains'}                                                 | Did you mean campaigns?
          {'stream': 'targeting_interests_plc'}                                  | retired targeting_interests_plc
          {'schema': {}}                                                         | no tap_stream_id
          {'stream': 'ads'}, {'stream': 'ads'}                                   | ads twice
          {'stream': 'ad_squads'}, {'stream': 'AdSquads'}                        | ad_squads twice
          {'stream': 'ads'}, {'tap_stream_id': 'media', 'stream': 'ads'}         | two streams as ads
          {'stream': 'ads', 'selected': 'maybe'}                                 | true or false
          {'stream': 'ads', 'metadata': {'selected': true}}                      | must be a list
          {'stream': 'ads', 'replication_method': 'LOG_BASED'}                   | Use FULL_TABLE or INCREMENTAL
          {'stream': 'ads', 'replication_key': 'updated_on'}                     | Did you mean updated_at
          """)
  void aWrongCatalogIsRefusedWithItsCause(String entries, String cause) {
    assertThat(tap.catalog(Catalogs.of(entries)).sync().exited(2).stderr()).contains(cause);
    assertThat(snap.requests()).isEmpty();
  }

  @Test
  void aColumnThatDoesNotExistIsNamed() {
    TapRun run =
        tap.catalog(
                Catalogs.of(
                    "{'stream': 'ads', 'schema': {'properties': {'name': {}, 'statuss': {}}}}"))
            .sync();

    assertThat(run.succeeded().warnings())
        .singleElement()
        .asString()
        .contains("statuss in ads", "Did you mean status");
    assertThat(Catalogs.columns(run.schema("ads"))).containsExactly("id", "name");
  }
}
