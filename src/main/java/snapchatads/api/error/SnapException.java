package snapchatads.api.error;

/** A read that failed for good. The message gives the cause and the next step, and no secret. */
public final class SnapException extends Exception {
  /** What the caller can do about it. */
  public enum ErrorKind {
    /** The credentials are missing or refused. Ends the run. */
    CREDENTIALS,
    /** Snap cannot be reached, or answers nothing. Ends the run. */
    OUTAGE,
    /** 403 or E3002. */
    FORBIDDEN,
    /** 404, 410, E3003 or E3004. */
    NOT_FOUND,
    /** Any other 4xx, or a code that finds fault with the request. */
    REFUSED,
    /** Only for a splittable request: ask for less. */
    TOO_LARGE,
    /** The retries are used up, the reply makes no sense, or a later page is refused. */
    FAILED
  }

  private final ErrorKind kind;
  private final String snapWords;

  public SnapException(ErrorKind kind, String message) {
    this(kind, message, "");
  }

  SnapException(ErrorKind kind, String message, String snapWords) {
    super(message);
    this.kind = kind;
    this.snapWords = snapWords;
  }

  /** For REFUSED, Snap's code and messages: masked, not shortened, and free of our own words. */
  public String snapWords() {
    return snapWords;
  }

  public ErrorKind kind() {
    return kind;
  }

  public boolean endsRun() {
    return kind == ErrorKind.CREDENTIALS || kind == ErrorKind.OUTAGE;
  }

  /** Whether the user lacks a role, for which Snap answers 403 or 404. */
  public boolean isNoAccess() {
    return kind == ErrorKind.FORBIDDEN || kind == ErrorKind.NOT_FOUND;
  }
}
