package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

/** The debug log is switched on for a whole process, and so needs one of its own. */
class SecretsStayHiddenIT {
  @Test
  void theDebugLogShowsNoSecret() {
    try (Scene scene = new Scene("a", "b")) {
      scene.snap.when(Calls.token()).once(Fault.echoSecrets(503));
      scene.snap.when(Calls.list("ads")).once(Fault.echoSecrets(500));
      scene
          .snap
          .when(Calls.stats().and(scene.snap.underAccount("b")))
          .always(Fault.echoSecrets(400));

      TapRun run = scene.tap().select(Scene.AD_STATS).launch("--verbose").finish().exited(3);

      assertThat(run.stderr()).contains("DEBUG", "Refused Bearer ***", "Caused by");
      SecretsStayHiddenTest.assertHidden(run.stdout() + run.stderr());
    }
  }
}
