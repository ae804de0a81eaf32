package snapchatads.acceptance.faults;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Launched;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** For a long trial: {@code mvn verify -Dit.test=KillIT -Dkills=100}. */
class KillIT {
  private static final int KILLS = Integer.getInteger("kills", 2);
  private static final int AT_ONCE = 4;
  private static final int SIGKILL = 137;
  private static final int LATEST_RECORD = 800;
  private static final String DOOMED = "doomed";
  private static final FileTime UNTOUCHED = FileTime.fromMillis(0);
  private static final Map<String, EntityKind> STREAMS =
      Map.of("campaign_stats_daily", EntityKind.CAMPAIGN, "ad_stats_daily", EntityKind.AD);

  private final String first = LocalDate.now(UTC).minusDays(125).toString();
  private final String last = LocalDate.now(UTC).minusDays(6).toString();
  @AutoClose private final TestSnap snap = TestSnap.start(World.empty()).rememberReplies();

  @AutoClose("shutdownNow")
  private final ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);

  @TempDir private Path folder;

  private record Trial(boolean hadState, boolean usedTemporaryFile) {}

  @Test
  void aRerunFromTheLastWholeStateLosesNoRowAndNoFileIsLeft() throws Exception {
    for (int i = 0; i < 8; i++) {
      snap.account("a" + i).ad("ad" + i).delivers(first, last);
    }
    // A list that is too large for the heap's share, so that the tap needs its temporary file.
    for (int i = 0; i < 26; i++) {
      snap.account("a0").campaign("idle" + i).set("padding", "x".repeat(1 << 20));
    }
    // So that no run can end before its kill.
    snap.when(
            Calls.with("breakdown", "ad")
                .and(Calls.covering(last))
                .and(snap.underAccount("a7"))
                .and(call -> DOOMED.equals(call.header("User-Agent"))))
        .always(Fault.stall());
    List<Callable<Trial>> plans = new ArrayList<>();
    IntStream.range(0, KILLS).forEach(seed -> plans.add(() -> trial(seed)));

    List<Trial> trials = new ArrayList<>();
    for (Future<Trial> trial : threads.invokeAll(plans)) {
      trials.add(trial.get());
    }

    System.out.printf(
        Locale.ROOT,
        "%d kills: %d after a STATE, %d with a temporary file open.%n",
        trials.size(),
        trials.stream().filter(Trial::hadState).count(),
        trials.stream().filter(Trial::usedTemporaryFile).count());
    assertThat(trials).anyMatch(Trial::hadState).anyMatch(Trial::usedTemporaryFile);
  }

  private Trial trial(int seed) throws IOException {
    Path temporary = Files.createDirectory(folder.resolve("trial" + seed));
    Files.setLastModifiedTime(temporary, UNTOUCHED);
    Tap tap =
        Tap.on(snap)
            .startDate(first)
            .endDate(last)
            .set("lookback_days", 3)
            .select(STREAMS.keySet().toArray(String[]::new))
            .variable(
                "JAVA_OPTS", "-Xmx256m -XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + temporary);

    TapRun killed = killed(tap, seed);
    boolean usedFile = !Files.getLastModifiedTime(temporary).equals(UNTOUCHED);
    boolean hadState = !killed.states().isEmpty();
    TapRun rerun = (hadState ? tap.state(killed.lastState()) : tap).launch().finish().succeeded();

    STREAMS.forEach(
        (stream, level) -> {
          Map<String, String> table = new HashMap<>();
          load(killed, stream, table);
          load(rerun, stream, table);
          assertThat(table.values().stream().sorted().toList())
              .as("%s in trial %d", stream, seed)
              .isEqualTo(UpsertedRows.spendIn(snap.oracle().stats(level).daily(first, last)));
        });
    assertThat(temporary).isEmptyDirectory();
    return new Trial(hadState, usedFile);
  }

  /** Kills at a random record, or at the first STATE after a0's large list has been used. */
  private static TapRun killed(Tap tap, int seed) {
    Launched process = tap.set("user_agent", DOOMED).launch();
    if (seed % 2 == 1) {
      process.awaitLine("\"ad_account_id\":\"a0\"").awaitLine("\"STATE\"");
    } else {
      for (int left = new SplittableRandom(seed).nextInt(LATEST_RECORD); left >= 0; left--) {
        process.awaitLine("\"RECORD\"");
      }
    }
    return process.kill().finish().exited(SIGKILL);
  }

  /** As the least helpful target does: it upserts, and loses all that no STATE has followed. */
  private static void load(TapRun run, String stream, Map<String, String> table) {
    Map<String, String> pending = new HashMap<>();
    for (JsonNode message : run.messages()) {
      JsonNode row = message.path("record");
      if (message.get("type").asText().equals("STATE")) {
        table.putAll(pending);
      } else if (row.isObject() && message.get("stream").asText().equals(stream)) {
        String key = row.get("id").asText() + " " + row.get("date").asText();
        pending.put(key, key + " " + row.get("spend"));
      }
    }
  }
}
