package snapchatads.api;

import java.time.Duration;
import snapchatads.api.SnapException.Kind;
import snapchatads.config.Secrets;

/** One failed attempt, as {@link Faults} classified it. Its text is not yet masked. */
final class Fault extends Exception {
  private static final long serialVersionUID = 1L;

  /** What decides whether, and how, the request is tried again. */
  enum Nature {
    THROTTLED,
    TOKEN_REFUSED,
    SERVER_ERROR,
    TIMEOUT,
    /** A broken connection or reply. */
    GLITCH,
    /** Unlikely to pass, so tried only a few times. */
    ODDITY,
    /** Only asking for less can help. */
    OVERSIZED,
    FINAL
  }

  private final Nature nature;
  private final Kind kind;
  private final String what;
  private final String advice;
  private final Duration retryAfter;

  /**
   * @param kind what the caller gets if this fault is the last
   * @param what the cause, as a sentence without its full stop
   */
  Fault(Nature nature, Kind kind, String what, String advice) {
    this(nature, kind, what, advice, Duration.ZERO);
  }

  private Fault(Nature nature, Kind kind, String what, String advice, Duration retryAfter) {
    super(nature.name(), null, false, false);
    this.nature = nature;
    this.kind = kind;
    this.what = what;
    this.advice = advice;
    this.retryAfter = retryAfter;
  }

  Fault withRetryAfter(Duration wait) {
    return new Fault(nature, kind, what, advice, wait);
  }

  /** The same fault as the end of a request, after {@code attempts}. */
  Fault last(Kind outcome, int attempts) {
    String tries = attempts > 1 ? " Gave up after " + attempts + " attempts." : "";
    return new Fault(Nature.FINAL, outcome, what, (tries + " " + advice).strip());
  }

  /** The same cause as the end of a request, with another lead-in and next step. */
  Fault reworded(Kind outcome, String leadIn, String nextStep) {
    return new Fault(Nature.FINAL, outcome, leadIn + " " + what, nextStep);
  }

  Nature nature() {
    return nature;
  }

  Kind kind() {
    return kind;
  }

  Duration retryAfter() {
    return retryAfter;
  }

  String describe(Secrets secrets) {
    String safe = SafeText.of(what, secrets);
    return safe.endsWith(".") ? safe : safe + ".";
  }

  SnapException toException(Secrets secrets) {
    return new SnapException(kind, describe(secrets) + " " + advice);
  }
}
