package snapchatads.api.retry;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;

/** Holds the failure that ended the run, so that it is found out once and not by every request. */
public final class FatalErrorLatch {
  @SuppressWarnings("StaticAssignmentOfThrowable") // Only copies are thrown.
  private static final SnapException CLOSED =
      new SnapException(SnapException.ErrorKind.FAILED, "The connection to Snap is closed.");

  private final AtomicReference<@Nullable SnapException> verdict = new AtomicReference<>();

  /** Ends the run, and returns the failure that did so first. */
  public SnapException trip(SnapException failure) {
    SnapException earlier = verdict.compareAndExchange(null, failure);
    return copy(Objects.requireNonNullElse(earlier, failure));
  }

  /** Ends all runs, for good. */
  public void close() {
    verdict.set(CLOSED);
  }

  public void reset() {
    verdict.updateAndGet(failure -> CLOSED.equals(failure) ? failure : null);
  }

  public boolean isTripped() {
    return verdict.get() != null;
  }

  public void check() throws SnapException {
    SnapException failure = verdict.get();
    if (failure != null) {
      throw copy(failure);
    }
  }

  // Callers may add suppressed exceptions to theirs.
  private static SnapException copy(SnapException failure) {
    return new SnapException(failure.kind(), Objects.requireNonNull(failure.getMessage()));
  }
}
