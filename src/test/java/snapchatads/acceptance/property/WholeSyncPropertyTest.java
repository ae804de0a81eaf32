package snapchatads.acceptance.property;

import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.snap.TestSnap;

class WholeSyncPropertyTest {
  private static final int CASES = Integer.getInteger("sync.cases", 200);
  private static final int FIRST_SEED = Integer.getInteger("sync.seed", 1);

  @Test
  void singerTargetEndsUpWithTheSimulatorsDataWhateverHappensBetweenRuns() {
    play(CASES, snap -> new SingerTarget());
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet"})
  void folderEqualsAFreshLoad(String format) {
    play(CASES / 5, snap -> LoadTarget.inFolder(snap, format));
  }

  @Test
  @NeedsPostgres
  void postgresEqualsAFreshLoad() {
    play(CASES / 5, LoadTarget::inPostgres);
  }

  private static void play(int cases, Function<TestSnap, StoryTarget> targets) {
    for (int seed = FIRST_SEED; seed < FIRST_SEED + cases; seed++) {
      Story story = new Story(seed);
      try {
        story.play(targets);
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(
            "Repeat with -Dsync.seed=%s -Dsync.cases=1%n%s".formatted(seed, story), e);
      }
    }
  }
}
