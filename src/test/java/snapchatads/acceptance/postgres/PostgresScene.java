package snapchatads.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.support.DaemonThreads;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;
import snapchatads.testkit.snap.TestSnap;

/** Two accounts whose ads have delivered since well before the look-back, and an empty database. */
final class PostgresScene implements AutoCloseable {
  static final String FIRST = "2026-01-01";
  static final String LAST = "2026-03-10";

  final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-15T12:00:00Z"));
  final PostgresDatabase db;

  PostgresScene() {
    this(PostgresServer.shared());
  }

  PostgresScene(PostgresServer server) {
    db = server.newDatabase();
    for (String id : List.of("a", "b")) {
      for (int i = 1; i <= 2; i++) {
        snap.account(id).campaign(id + "-c" + i).adSquad(id + "-s" + i).ad(id + "-ad" + i);
      }
      snap.account(id).delivers(FIRST, LAST);
    }
  }

  Entity entity(EntityKind kind, String id) {
    return snap.world().find(kind, id).orElseThrow();
  }

  /** With no destination yet. */
  Tap tap() {
    return Tap.on(snap).startDate(FIRST);
  }

  Tap into(String url) {
    return tap().set("destination", url);
  }

  Tap loading(String... streams) {
    return into(db.urlWithPassword()).select(streams);
  }

  TapRun load(String... streams) {
    return loading(streams).run("load");
  }

  /** A catalog of campaigns and ad_stats_daily, with little more than the tests look at. */
  JsonNode fewColumns() {
    Set<String> streams = Set.of("campaigns", "ad_stats_daily");
    Set<String> columns = Set.of("name", "campaign_name", "date", "spend", "impressions");
    JsonNode catalog = tap().discover();
    for (JsonNode entry : Catalogs.entries(catalog)) {
      Catalogs.metadata(entry, "").put("selected", streams.contains(entry.get("stream").asText()));
      Catalogs.columns(entry)
          .forEach(name -> Catalogs.metadata(entry, name).put("selected", columns.contains(name)));
    }
    return catalog;
  }

  /** Asserts that ad_stats_daily holds the simulator's rows, under today's names, and no others. */
  void assertAdStatsAreWhole() {
    assertThat(adStats()).isNotEmpty().containsExactlyInAnyOrderElementsOf(expectedAdStats());
  }

  List<Object> adStats() {
    return db.values(
        "SELECT concat_ws(' ', id, name, campaign_name, date, spend, impressions)"
            + " FROM ad_stats_daily WHERE date <= '"
            + LAST
            + "'");
  }

  List<String> expectedAdStats() {
    return snap.oracle().stats(EntityKind.AD).daily(FIRST, LAST).stream()
        .map(
            row ->
                "%s %s %s %s %d %d"
                    .formatted(
                        row.id(),
                        row.entity().name(),
                        row.entity().above(EntityKind.CAMPAIGN).orElseThrow().name(),
                        row.date(),
                        row.count("spend"),
                        row.count("impressions")))
        .toList();
  }

  /** Waits until the server has seen the last of the tap's connections end. */
  void awaitNoConnection() {
    await(() -> connections("true") == 0);
  }

  long connections(String condition) {
    return db.number(
        "SELECT count(*) FROM pg_stat_activity WHERE usename = '%s' AND %s"
            .formatted(db.name(), condition));
  }

  static CompletableFuture<TapRun> inBackground(Supplier<TapRun> run) {
    return CompletableFuture.supplyAsync(
        run, task -> DaemonThreads.named("load").newThread(task).start());
  }

  static void await(BooleanSupplier condition) {
    long end = System.nanoTime() + Duration.ofMinutes(3).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(end - System.nanoTime()).as("time left to wait").isPositive();
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
  }

  @Override
  public void close() {
    snap.close();
    db.close();
  }
}
