package snapchatads.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import snapchatads.testkit.Tap;

/** The packaged file holds only a part of the library that measures how near two names are. */
class NameMatcherIT {
  @Test
  void thePackagedFileSuggestsAName() {
    assertThat(Tap.alone().set("strat_date", "2026-01-01").launch().finish().exited(2).stderr())
        .contains("Did you mean start_date?");
  }
}
