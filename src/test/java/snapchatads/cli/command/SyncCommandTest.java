package snapchatads.cli.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import snapchatads.cli.console.StopSignal;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

class SyncCommandTest {
  @AutoClose private final Shop shop = new Shop();
  private final Tap tap = shop.tap;

  @Test
  void syncSendsTheSpend() {
    TapRun run = tap.select("campaign_stats_daily").sync().succeeded();

    assertThat(run.records("campaign_stats_daily"))
        .extracting("id", "date", "spend")
        .containsExactlyInAnyOrder(
            tuple("c1", "2026-03-02", 4_500_000L),
            tuple("c1", "2026-03-03", 3_250_000L),
            tuple("c2", "2026-03-02", 2_000_000L));
  }

  @Test
  void discoveredCatalogRunsAsItIsUnderEitherOption() {
    JsonNode catalog = tap.select("ads", "campaigns").discover();

    for (String option : List.of("--catalog", "--properties", "-p")) {
      assertThat(tap.file(option, catalog.toString()).sync().succeeded().streams())
          .containsExactlyInAnyOrder("ads", "campaigns");
    }
  }

  @Test
  void discoveryNeedsNoCredentials() {
    assertThat(Tap.alone().discover().get("streams").findValuesAsText("tap_stream_id"))
        .contains("ads", "ad_stats_daily");
  }

  @Test
  void metricThatOnlyTheCatalogAsksForIsRead() {
    JsonNode catalog =
        tap.set("extra_metrics", "conversion_purchases_web").select("ad_stats_daily").discover();

    TapRun run = tap.catalog(catalog).sync().succeeded();

    assertThat(run.records("ad_stats_daily"))
        .hasSize(3)
        .allSatisfy(row -> assertThat(row).containsKey("conversion_purchases_web"));
  }

  @Test
  void tableAndLimitOptionsOverrideTheConfig() {
    TapRun run = tap.set("table", "ads").options("--table", "AdSquads", "--limit", "1").sync();

    assertThat(run.succeeded().streams()).hasSize(1);
    assertThat(run.records(run.streams().get(0)))
        .extracting("id")
        .containsAnyOf("s1", "s2")
        .hasSize(1);
  }

  @Test
  void everySettingCanComeFromTheEnvironment() {
    Tap bare = Tap.alone().variable("TAP_SNAPCHAT_ADS_AD_ACCOUNT_IDS", "a2");
    for (Map.Entry<String, String> setting : shop.snap.settings().entrySet()) {
      String name = "TAP_SNAPCHAT_ADS_" + setting.getKey().toUpperCase(Locale.ROOT);
      bare = bare.variable(name, setting.getValue());
    }

    assertThat(bare.select("ads").sync().succeeded().records("ads"))
        .extracting("id")
        .containsExactly("ad2");
  }

  @Test
  void demoIgnoresTheConfigsCredentialsAndDriver() {
    TapRun run =
        tap.set("refresh_token", "a-real-token")
            .set("jdbc_url", "jdbc:h2:mem:")
            .options("--demo")
            .select("ad_accounts")
            .sync();

    assertThat(run.succeeded().records("ad_accounts"))
        .extracting("id")
        .isNotEmpty()
        .doesNotContain("a1", "a2");
    assertThat(run.stderr()).contains("the data is invented");
  }

  @Test
  void runEndsWithRowsByStreamAndSpendByAccount() {
    TapRun run = tap.select("ads", "ad_account_stats_daily").sync().succeeded();

    assertThat(run.stderr())
        .containsPattern("\nads +2 +2\n")
        .containsPattern("\nShoes +7.75 +USD\n")
        .containsPattern("\norganizations +- +1\n")
        .containsPattern("\nComplete: 5 rows from \\d+ requests in .* s.\n$");
    JsonNode summary = run.summary();
    assertThat(summary.get("status").asText()).isEqualTo("complete");
    assertThat(summary.at("/streams/ad_account_stats_daily/rows").asInt()).isEqualTo(3);
    assertThat(summary.at("/streams/ad_account_stats_daily/parents/a1/rows").asInt()).isEqualTo(2);
    assertThat(summary.get("spend"))
        .extracting(spend -> spend.get("name").asText(), spend -> spend.get("amount").asDouble())
        .containsExactlyInAnyOrder(tuple("Shoes", 7.75), tuple("Hats", 2.0));
  }

  @Test
  void statsStreamWithoutRowsOnAFirstRunGetsAWarning() {
    TapRun run = tap.startDate("2026-03-08").select("ad_stats_daily").sync().succeeded();

    assertThat(run.warnings()).singleElement().asString().contains("ad_stats_daily", "no rows");
    assertThat(run.summary().at("/warnings/0/stream").asText()).isEqualTo("ad_stats_daily");
  }

  @Test
  void runThatCannotStartReplacesTheLastSummary(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("summary.json"), "{\"status\": \"complete\"}");

    tap.set("lookback_days", "many").options("--summary", file.toString()).sync().exited(2);

    JsonNode summary = TapRun.parse(Files.readString(file));
    assertThat(summary.get("status").asText()).isEqualTo("failed");
    assertThat(summary.at("/failures/0/message").asText()).contains("lookback_days");
  }

  @Test
  void metricLinesAreForProgramsAndStayOffATerminal() {
    assertThat(tap.select("ads").sync().stderr()).contains("INFO METRIC: {\"type\":");
    assertThat(tap.select("ads").onTerminal().sync().stderr()).doesNotContain("METRIC");
  }

  @Test
  void stopSignalEndsTheSyncWithALastState() {
    StopSignal signal = new StopSignal();
    OutputStream raisesAtFirstByte =
        new OutputStream() {
          @Override
          public void write(int b) {
            signal.raise();
          }
        };

    TapRun run = tap.stoppedBy(signal).pipeTo(raisesAtFirstByte).sync().exited(1);

    assertThat(run.lastState().get("bookmarks")).isEmpty();
    assertThat(run.errors()).singleElement().asString().contains("Stopped");
  }

  @Test
  void failedWriteFailsEveryCommandWithOneLine() {
    Tap full = tap.pipeTo(failing(new IOException("No space left on device")));

    for (TapRun run :
        List.of(
            full.sync(),
            full.run("--discover"),
            full.run("check"),
            full.run("query", "SELECT 1"))) {
      assertThat(run.exited(1).errors())
          .singleElement()
          .asString()
          .contains("stdout", "No space left");
    }
  }

  private static OutputStream failing(IOException failure) {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        throw failure;
      }
    };
  }
}
