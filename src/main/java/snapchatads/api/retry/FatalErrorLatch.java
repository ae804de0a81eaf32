package snapchatads.api.retry;

import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;

/** Holds the failure that ended the run, so that it is found out once and not by every request. */
public final class FatalErrorLatch {
  private @Nullable SnapException verdict;
  private boolean closed;

  /** Ends the run, and returns the failure that did so first. */
  public synchronized SnapException trip(SnapException failure) {
    verdict = verdict == null ? failure : verdict;
    // A copy, since callers may add suppressed exceptions to theirs.
    return new SnapException(verdict.kind(), String.valueOf(verdict.getMessage()));
  }

  /** Ends all runs, for good. */
  public synchronized void close() {
    closed = true;
    verdict =
        new SnapException(SnapException.ErrorKind.FAILED, "The connection to Snap is closed.");
  }

  public synchronized void reset() {
    verdict = closed ? verdict : null;
  }

  public synchronized boolean isTripped() {
    return verdict != null;
  }

  public synchronized void check() throws SnapException {
    if (verdict != null) {
      throw trip(verdict);
    }
  }
}
