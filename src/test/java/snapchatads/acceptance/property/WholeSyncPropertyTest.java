package snapchatads.acceptance.property;

import org.junit.jupiter.api.Test;

class WholeSyncPropertyTest {
  private static final int CASES = Integer.getInteger("sync.cases", 200);
  private static final int FIRST_SEED = Integer.getInteger("sync.seed", 1);

  @Test
  void targetEndsUpWithTheSimulatorsDataWhateverHappensBetweenRuns() {
    for (int seed = FIRST_SEED; seed < FIRST_SEED + CASES; seed++) {
      Story story = new Story(seed);
      try {
        story.play();
      } catch (AssertionError | RuntimeException e) {
        throw new AssertionError(
            "Repeat with -Dsync.seed=%s -Dsync.cases=1%n%s".formatted(seed, story), e);
      }
    }
  }
}
