package snapchatads.api;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailedAttempt.RetryClass;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.api.http.Exchange;
import snapchatads.api.request.Envelope;
import snapchatads.api.request.ItemReader;
import snapchatads.api.request.Request;
import snapchatads.api.retry.Retries;
import snapchatads.config.Config;

/**
 * Tells a request that keeps failing from an API that is down, by asking for {@code /me}. One
 * thread asks while the others wait, so an outage uses up nobody's attempts.
 */
final class OutageProbe {
  private static final ItemReader SKIPPER =
      new ItemReader() {
        @Override
        public @Nullable String read(JsonParser parser) throws IOException {
          parser.skipChildren();
          return null;
        }

        @Override
        public void discard() {}
      };

  private final ReentrantLock asking = new ReentrantLock();
  private final Config config;
  private final Sender sender;

  OutageProbe(Config config, Sender sender) {
    this.config = config;
    this.sender = sender;
  }

  /** Returns once the API has answered anyone since that {@code nanoTime}, or the run has ended. */
  void awaitAnswerSince(long time, Request.Purpose purpose) throws InterruptedException {
    asking.lockInterruptibly();
    try {
      Request me = Request.of(purpose, List.of("me"), "me", "me");
      Retries.untilOutage(config).run(attempt -> sender.wasAnsweredSince(time) || ask(me));
    } catch (SnapException e) {
      if (e.kind() == ErrorKind.OUTAGE) {
        sender
            .breaker()
            .trip(new SnapException(e.kind(), "Snap's API is unavailable. " + e.getMessage()));
      } else if (e.kind() == ErrorKind.CREDENTIALS) {
        sender.breaker().trip(e);
      }
      // Any other refusal is an answer.
    } finally {
      asking.unlock();
    }
  }

  /** Asks until the API answers, be it with a no. */
  void ask(Request.Purpose purpose) throws SnapException, InterruptedException {
    Request me = Request.of(purpose, List.of("me"), "me", "me");
    Retries.untilOutage(config).run(attempt -> ask(me));
  }

  private boolean ask(Request me) throws FailedAttempt, SnapException, InterruptedException {
    try {
      return sender.send(
          me,
          Retries.shortTimeout(config),
          Exchange.IdleListener.IGNORED,
          reply -> {
            Envelope.read(reply, me, SKIPPER, new AtomicInteger());
            return true;
          });
    } catch (FailedAttempt fault) {
      if (fault.nature() == RetryClass.OVERSIZED) {
        return true;
      }
      throw fault;
    }
  }
}
