package snapchatads.api;

import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailedAttempt.RetryClass;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.api.http.Address;
import snapchatads.api.http.HttpCall;
import snapchatads.api.request.BareObject;
import snapchatads.api.request.Request.Purpose;
import snapchatads.api.retry.FatalErrorLatch;
import snapchatads.api.retry.RateLimiter.Urgency;
import snapchatads.api.retry.Retries;
import snapchatads.config.Config;

/**
 * Tells a request that keeps failing from an API that is down, by asking for {@code /me}. One
 * thread asks while the others wait, so an outage uses up nobody's attempts.
 */
final class OutageProbe {
  private final HttpCall<?> me = HttpCall.get(Address.of(List.of("me")), new BareObject("me"));
  private final ReentrantLock asking = new ReentrantLock();
  private final Config config;
  private final Sender sender;
  private final FatalErrorLatch latch;

  OutageProbe(Config config, Sender sender, FatalErrorLatch latch) {
    this.config = config;
    this.sender = sender;
    this.latch = latch;
  }

  /** Returns once the API has answered anyone since that {@code nanoTime}, or ends the run. */
  void awaitAnswerSince(long time, Purpose purpose) throws SnapException, InterruptedException {
    asking.lockInterruptibly();
    try {
      Retries.untilOutage(config).run(attempt -> sender.wasAnsweredSince(time) || ask(purpose));
    } catch (SnapException e) {
      latch.check();
      if (e.kind() == ErrorKind.OUTAGE) {
        throw latch.trip(
            new SnapException(e.kind(), "Snap's API is unavailable. " + e.getMessage()));
      } else if (e.kind() == ErrorKind.CREDENTIALS) {
        throw latch.trip(e);
      }
      // Any other refusal is an answer.
    } finally {
      asking.unlock();
    }
  }

  private boolean ask(Purpose purpose) throws FailedAttempt, SnapException, InterruptedException {
    try {
      sender.send(
          purpose, me, Urgency.PROBE, Retries.shortTimeout(config), waited -> latch.check());
    } catch (FailedAttempt fault) {
      if (fault.retryClass() != RetryClass.OVERSIZED) {
        throw fault;
      }
    }
    return true;
  }
}
