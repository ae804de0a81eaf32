package snapchatads.acceptance.load;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.demo.world.EntityKind.AD;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Launched;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

/** What only a process of its own meets. */
@ParameterizedClass
@ValueSource(strings = {"csv", "parquet"})
final class FolderLimitsIT extends FolderScene {
  private final Tap loading = folder.configure(tap.select(STATS).endDate(TODAY));

  FolderLimitsIT(String format) {
    super(format);
  }

  @Test
  void aFullDiskIsOneErrorAndChangesNothing() throws IOException {
    loading.run("load").succeeded();
    Map<String, String> before = fileIdentities();
    entity(AD, "a-ad1").named("Renamed");
    // No file may grow beyond 40 blocks, which the scratch files of a night stay below.
    List<String> limited =
        List.of("sh", "-c", "ulimit -f 40; exec \"$0\" \"$@\"", Launched.EXECUTABLE.toString());

    TapRun run = loading.set("lookback_days", 1).launchWith(limited, "load").finish().exited(1);

    assertThat(run.errors()).singleElement().asString().contains("Cannot load into", "too large");
    assertThat(fileIdentities()).isEqualTo(before);
    assertThat(folder.fileNames()).noneMatch(name -> name.endsWith(".tmp"));
    loading.launch("load").finish().succeeded();
    assertStatsAreWhole();
  }

  @Test
  void ofTwoRunsAtOnceTheSecondIsTurnedAway() {
    CompletableFuture<TapRun> second = new CompletableFuture<>();
    snap.when(Calls.stats()).once(Fault.edit(reply -> second.complete(loading.run("load"))));

    loading.launch("load").finish().succeeded();

    assertThat(second.join().exited(1).errors()).singleElement().asString().contains("Another run");
    assertStatsAreWhole();
  }
}
