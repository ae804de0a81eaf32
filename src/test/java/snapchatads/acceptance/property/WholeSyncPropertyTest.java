package snapchatads.acceptance.property;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.snap.TestSnap;

class WholeSyncPropertyTest {
  private static final int MOST_FAILURES = 20;
  private static final int CASES = Integer.getInteger("sync.cases", 200);
  private static final int FIRST_SEED = Integer.getInteger("sync.seed", 1);

  @Test
  void singerTargetEndsUpWithTheSimulatorsDataWhateverHappensBetweenRuns() {
    play(CASES, snap -> new SingerTarget());
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void folderEqualsAFreshLoad(String format) {
    play(Math.max(1, CASES / 5), snap -> LoadTarget.inFolder(snap, format));
  }

  @Test
  @NeedsPostgres
  void postgresEqualsAFreshLoad() {
    play(Math.max(1, CASES / 5), LoadTarget::inPostgres);
  }

  private static void play(int cases, Function<TestSnap, StoryTarget> targets) {
    List<String> failures = new ArrayList<>();
    for (int seed = FIRST_SEED;
        seed < FIRST_SEED + cases && failures.size() < MOST_FAILURES;
        seed++) {
      Story story = new Story(seed);
      try {
        story.play(targets);
      } catch (AssertionError | RuntimeException e) {
        String failure =
            "Repeat with -Dsync.seed=%s -Dsync.cases=1%n%s%n%s".formatted(seed, story, e);
        // A long run is worth looking at before its end.
        System.out.println(failure);
        failures.add(failure);
      }
    }
    assertThat(failures).isEmpty();
  }
}
