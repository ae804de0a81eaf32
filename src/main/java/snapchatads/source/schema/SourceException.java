package snapchatads.source.schema;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import snapchatads.support.Chains;

/** A read that failed, and what that means for the run. */
public final class SourceException extends RuntimeException {
  /** How far a failure reaches. */
  public enum Reach {
    /** The source forbids this one thing, or does not know it. */
    REFUSED,
    FAILED,
    /** No other query can do better: the credentials are refused, or the source is down. */
    FATAL;

    public static Reach of(SQLException failure) {
      String state = String.valueOf(failure.getSQLState());
      if (state.startsWith("28") || state.startsWith("08")) {
        return FATAL;
      }
      return state.equals("42501") ? REFUSED : FAILED;
    }
  }

  private final Reach kind;
  private final boolean namesSubject;

  /** For what the tap itself finds wrong. The message gives only the cause. */
  public SourceException(String message) {
    this(Reach.FAILED, message, false, null);
  }

  /**
   * @param namesSubject whether the message says what could not be read
   */
  public SourceException(
      Reach kind, String message, boolean namesSubject, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
    this.namesSubject = namesSubject;
  }

  public Reach kind() {
    return kind;
  }

  /**
   * Only the first cause, for a query of a system table, whose name would mean nothing to the user.
   */
  public SourceException withoutSubject() {
    return new SourceException(
        kind, String.valueOf(Chains.rootCause(this).getMessage()), false, this);
  }

  /** Itself, for a caller that can go on. One that ends the run is thrown. */
  public SourceException unlessFatal() {
    if (kind == Reach.FATAL) {
      throw this;
    }
    return this;
  }

  /** The message, with what was being read if it does not say so itself. */
  public String reading(String subject) {
    return (namesSubject ? "" : "Cannot read " + subject + ": ") + getMessage();
  }
}
