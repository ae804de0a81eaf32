package snapchatads.api;

import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailedAttempt.RetryClass;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.api.http.Exchange;
import snapchatads.api.http.HttpReply;
import snapchatads.api.request.Envelope;
import snapchatads.api.request.ItemReader;
import snapchatads.api.request.Page;
import snapchatads.api.request.Request;
import snapchatads.api.retry.Retries;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.support.DaemonThreads;

/**
 * Reads pages from Snap's Marketing API. Threads that share an instance share its token and its
 * rate limit. After one call has failed as CREDENTIALS or OUTAGE, all others fail alike at once,
 * until {@link #resume}.
 */
public final class SnapApi implements AutoCloseable {
  private static final int FAILURES_BETWEEN_PROBES = 4;
  private static final int SERVER_ERRORS_BEFORE_SPLIT = 4;

  private final Duration timeout;
  private final Retries retries;
  private final Sender sender;
  private final OutageProbe probe;

  /** Makes no request, and needs no credentials until the first {@link #get}. */
  public SnapApi(Config config) {
    timeout = config.get(Settings.REQUEST_TIMEOUT);
    retries = Retries.ofOneRequest(config);
    sender = new Sender(config, retries);
    probe = new OutageProbe(config, sender);
  }

  /** Reads one page, with all retries. Each reply gets a fresh reader. */
  public <R extends ItemReader> Page<R> get(Request request, Supplier<R> readers)
      throws SnapException, InterruptedException {
    if (request.leavesItsPath()) {
      throw new SnapException(ErrorKind.NOT_FOUND, "An id cannot be empty, \".\" or \"..\".");
    }
    try {
      return retries.run(new PageAttempt<>(request, readers));
    } catch (SnapException e) {
      boolean endsRun = e.kind() == ErrorKind.CREDENTIALS || e.kind() == ErrorKind.OUTAGE;
      throw endsRun ? sender.breaker().trip(e) : e;
    }
  }

  /** Forgets an outage or refused credentials, so that the next call asks Snap again. */
  public void resume() {
    sender.breaker().reset();
  }

  /** Whether Snap answers these credentials within the time. Resumes, as a new statement does. */
  public boolean answersWithin(Duration time) throws InterruptedException {
    resume();
    FutureTask<Boolean> asking =
        new FutureTask<>(
            () -> {
              probe.ask(new Request.Purpose("me", null));
              return true;
            });
    DaemonThreads.start("snap-probe", asking::run);
    try {
      return asking.get(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      return e.getCause() instanceof SnapException refusal
          && EnumSet.of(ErrorKind.FORBIDDEN, ErrorKind.NOT_FOUND, ErrorKind.REFUSED)
              .contains(refusal.kind());
    } catch (TimeoutException e) {
      return false;
    } finally {
      asking.cancel(true);
    }
  }

  /** Every attempt sent to the API so far. A probe counts for the request that called for it. */
  public Map<Request.Purpose, Long> requestCounts() {
    return sender.counts();
  }

  /** Fails the calls in progress, and ends this client's threads. */
  @Override
  public void close() {
    sender.close();
  }

  private final class PageAttempt<R extends ItemReader> implements Retries.Attempt<Page<R>> {
    private final Request request;
    private final Supplier<R> readers;
    private final AtomicInteger listless = new AtomicInteger();
    private int serverErrors;

    PageAttempt(Request request, Supplier<R> readers) {
      this.request = request;
      this.readers = readers;
    }

    @Override
    public Page<R> run(int number) throws FailedAttempt, SnapException, InterruptedException {
      try {
        return sender.send(request, timeout, this::probeDuringLull, this::read);
      } catch (FailedAttempt fault) {
        throw Thread.currentThread().isInterrupted() ? fault : judge(fault, number);
      }
    }

    private Page<R> read(HttpReply reply) throws IOException, FailedAttempt {
      R reader = readers.get();
      try {
        String link = Envelope.read(reply, request, reader, listless);
        return new Page<>(reader, link == null ? null : request.follow(link, sender.apiUrl()));
      } catch (Throwable failure) {
        reader.discard();
        throw failure;
      }
    }

    private FailedAttempt judge(FailedAttempt fault, int number)
        throws SnapException, InterruptedException {
      RetryClass nature = fault.nature();
      if (nature == RetryClass.FINAL) {
        return request.isLaterPage() ? FailureClassifier.onLaterPage(fault) : fault;
      }
      if (nature == RetryClass.OVERSIZED) {
        return fault.last(request.isSplittable() ? ErrorKind.TOO_LARGE : ErrorKind.FAILED, 1);
      }
      serverErrors += nature == RetryClass.SERVER_ERROR ? 1 : 0;
      boolean split =
          request.isSplittable()
              && (nature == RetryClass.TIMEOUT || serverErrors == SERVER_ERRORS_BEFORE_SPLIT);
      // Turns are then far apart, and so it would take long for any one request to use up four.
      boolean shutOut = nature == RetryClass.THROTTLED && sender.isShutOut();
      if (split
          || shutOut
          || nature == RetryClass.TIMEOUT
          || number % FAILURES_BETWEEN_PROBES == 0) {
        probe.awaitAnswerSince(System.nanoTime(), request.purpose());
        sender.breaker().check();
      }
      return split ? fault.last(ErrorKind.TOO_LARGE, number) : fault;
    }

    // Without this, an API that has stalled would be found out only after request_timeout.
    private void probeDuringLull() throws InterruptedException {
      probe.awaitAnswerSince(System.nanoTime() - Exchange.LULL.toNanos(), request.purpose());
    }
  }
}
