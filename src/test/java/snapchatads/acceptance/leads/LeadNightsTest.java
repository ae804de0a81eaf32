package snapchatads.acceptance.leads;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.acceptance.leads.LeadScene.FILE;
import static snapchatads.acceptance.leads.LeadScene.START;
import static snapchatads.acceptance.leads.LeadScene.file;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.UpsertTarget;
import snapchatads.testkit.load.LoadedFolder;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;
import snapchatads.testkit.snap.TestSnap;

/** A destination keeps each lead that it was given, whatever Snap says later. */
final class LeadNightsTest {
  @AutoClose private final LeadScene scene = new LeadScene();
  private final TestSnap snap = scene.snap;
  private final Tap tap = scene.tap;

  /** Over days that expire, with an empty and a shortened file on the way. */
  private void nights(Supplier<TapRun> night, Supplier<List<Map<String, Object>>> rows) {
    assertThat(night.get().succeeded().warnings()).isEmpty();
    for (String lie : List.of("", "Date,Ad Id\n")) {
      snap.when(FILE).once(file(lie));
      night.get().succeeded();
      scene.assertLeadsSince("2026-05-12", rows.get());
    }
    for (String now :
        List.of("2026-06-11T06:30:00Z", "2026-07-09T06:30:00Z", "2026-08-06T06:30:00Z")) {
      snap.world().setNow(now);
      assertThat(night.get().succeeded().warnings()).isEmpty();
      scene.assertLeadsSince("2026-05-12", rows.get());
    }
    scene.ad.on("2026-08-01").set("native_leads", 3);
    night.get().succeeded();
    scene.ad.on("2026-08-01").set("native_leads", 4);
    scene.assertLeadsSince("2026-05-12", rows.get());
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void inAFolder(String format) {
    try (LoadedFolder folder = new LoadedFolder(format)) {
      nights(() -> folder.load(tap), () -> folder.rows("leads"));
    }
  }

  @Test
  @NeedsPostgres
  void inPostgres() {
    try (PostgresDatabase db = PostgresServer.shared().newDatabase()) {
      Tap loading = tap.set("destination", db.urlWithPassword());
      nights(() -> loading.run("load"), () -> db.query("TABLE leads"));

      db.execute("ALTER TABLE leads ADD CHECK (date < '2026-08-06')");
      snap.world().setNow("2026-08-08T06:30:00Z");
      assertThat(loading.run("load", "--verbose").exited(1).stderr())
          .contains("check constraint")
          .doesNotContain("example.com");
    }
  }

  @Test
  void inATargetEvenIfTheCatalogAsksForVersionsOfAFullTable() {
    JsonNode catalog = tap.discover();
    Catalogs.metadata(Catalogs.entry(catalog, "leads"), "")
        .put("replication-method", "FULL_TABLE")
        .remove("forced-replication-method");
    Tap versioned = Tap.on(snap).catalog(catalog).set("activate_version", true);
    UpsertTarget target = new UpsertTarget();
    Map<Object, Map<String, Object>> rows = new HashMap<>();

    nights(
        () -> {
          TapRun run = versioned.state(target.state()).sync();
          target.load(run);
          assertThat(run.messages()).noneMatch(message -> message.has("version"));
          run.records("leads").forEach(row -> rows.put(row.get("id"), row));
          return run;
        },
        () -> List.copyOf(rows.values()));
  }

  @Test
  void daysThatExpiredUnreadAreNamedOnce() {
    JsonNode state = tap.sync().lastState();
    snap.world().setNow("2026-07-15T19:00:00Z");

    TapRun late = tap.state(state).sync().succeeded();

    assertThat(late.warnings())
        .singleElement()
        .asString()
        .contains("2026-06-10..2026-06-15", "every 28");
    assertThat(tap.state(late.lastState()).sync().warnings()).isEmpty();
  }

  @Test
  void anEmptyFileOrASampleDoesNotHideTheGap() {
    JsonNode state = tap.sync().lastState();
    snap.world().setNow("2026-06-30T19:00:00Z");
    snap.when(FILE).once(file(""));
    state = tap.state(state).sync().succeeded().lastState();
    state = tap.state(state).options("--limit", "1").sync().succeeded().lastState();
    snap.world().setNow("2026-07-15T19:00:00Z");

    assertThat(tap.state(state).sync().warnings())
        .singleElement()
        .asString()
        .contains("2026-06-10..");
  }

  @Test
  void daysBehindAMovingStartCanStillBeRead() {
    Tap recent = tap.startDate("3 days ago");
    JsonNode state = recent.sync().lastState();
    snap.world().setNow("2026-06-17T19:00:00Z");

    assertThat(recent.state(state).sync().warnings())
        .singleElement()
        .asString()
        .contains("2026-06-10..2026-06-13", "earlier start_date");
  }

  @Test
  void aKillBeforeTheCommitWouldLeaveNoLeadInTheFolder() {
    try (LoadedFolder folder = new LoadedFolder("csv")) {
      snap.account("b");
      List<String> workFiles = new CopyOnWriteArrayList<>();
      // The second account's file waits until the first one's leads are staged.
      snap.onRequest(
          call -> {
            while (START.and(snap.underAccount("b")).test(call)
                && workFiles.stream().noneMatch(text -> text.length() > 10_000)) {
              LockSupport.parkNanos(10_000_000);
              workFiles.addAll(texts(folder.path()));
            }
          });

      folder.load(tap).succeeded();

      assertThat(workFiles).isNotEmpty().noneMatch(text -> text.contains("example.com"));
      assertThat(texts(folder.path())).filteredOn(text -> text.contains("example.com")).hasSize(1);
    }
  }

  private static List<String> texts(Path folder) {
    try (Stream<Path> paths = Files.walk(folder)) {
      List<String> texts = new ArrayList<>();
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        texts.add(Files.readString(path, StandardCharsets.ISO_8859_1));
      }
      return texts;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
