package snapchatads.acceptance.property;

import snapchatads.testkit.TapRun;

/** What goes wrong in one run of a {@link Story}. */
enum Mishap {
  NONE,
  FLAKY_REPLIES,
  REFUSED_ACCOUNT,
  /** One level's replies are empty, short, zeroed or shifted. */
  LIE,
  /** Every level's replies are empty, the account's own too. */
  SILENCE,
  STOP,
  BROKEN_STDOUT,
  KILL,
  RECORD_LIMIT;

  /** Whether the state that the run leaves knows all the rows that it has sent. */
  boolean keepsState(TapRun run) {
    return this != KILL && this != RECORD_LIMIT && (this != BROKEN_STDOUT || run.exitCode() == 0);
  }
}
