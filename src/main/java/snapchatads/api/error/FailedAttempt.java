package snapchatads.api.error;

import java.time.Duration;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.support.Secrets;

/** One failed attempt, as {@link FailureClassifier} classified it. Its text is not yet masked. */
public final class FailedAttempt extends Exception {
  /** What decides whether, and how, the request is tried again. */
  public enum RetryClass {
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

  private final RetryClass retryClass;
  private final ErrorKind kind;
  private final String what;
  private final String advice;
  private Duration retryAfter = Duration.ZERO;
  private String snapWords = "";

  FailedAttempt(RetryClass retryClass, String what, String advice) {
    this(retryClass, ErrorKind.FAILED, what, advice);
  }

  /**
   * @param kind what the caller gets if this fault is the last
   * @param what the cause, as a sentence without its full stop
   */
  FailedAttempt(RetryClass retryClass, ErrorKind kind, String what, String advice) {
    super(retryClass.name(), null, false, false);
    this.retryClass = retryClass;
    this.kind = kind;
    this.what = what;
    this.advice = advice;
  }

  public FailedAttempt withRetryAfter(Duration wait) {
    retryAfter = wait;
    return this;
  }

  FailedAttempt withSnapWords(String words) {
    snapWords = words;
    return this;
  }

  /** The same fault as the end of a request, after {@code attempts}. */
  public FailedAttempt last(ErrorKind outcome, int attempts) {
    String tries = attempts > 1 ? " Gave up after " + attempts + " attempts." : "";
    return new FailedAttempt(RetryClass.FINAL, outcome, what, (tries + " " + advice).strip());
  }

  /** The same cause as the end of a request, with another lead-in and next step. */
  FailedAttempt reworded(ErrorKind outcome, String leadIn, String nextStep) {
    return new FailedAttempt(RetryClass.FINAL, outcome, leadIn + " " + what, nextStep);
  }

  public RetryClass retryClass() {
    return retryClass;
  }

  ErrorKind kind() {
    return kind;
  }

  public Duration retryAfter() {
    return retryAfter;
  }

  public String describe(Secrets secrets) {
    String safe = SafeText.of(what, secrets);
    return safe.endsWith(".") ? safe : safe + ".";
  }

  public SnapException toException(Secrets secrets) {
    return new SnapException(kind, describe(secrets) + " " + advice, secrets.mask(snapWords));
  }
}
