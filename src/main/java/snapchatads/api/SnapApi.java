package snapchatads.api;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailedAttempt.RetryClass;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.api.http.HttpCall;
import snapchatads.api.request.Envelope;
import snapchatads.api.request.ItemReader;
import snapchatads.api.request.Page;
import snapchatads.api.request.Request;
import snapchatads.api.request.Request.Purpose;
import snapchatads.api.retry.FatalErrorLatch;
import snapchatads.api.retry.RateLimiter.Urgency;
import snapchatads.api.retry.Retries;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.support.DaemonThreads;

/**
 * Calls Snap's Marketing API. Threads that share an instance share its token and its rate limit.
 * After one call has failed as CREDENTIALS or OUTAGE, all others fail alike at once, until {@link
 * #resume}.
 */
public final class SnapApi implements AutoCloseable {
  private static final int FAILURES_BETWEEN_PROBES = 4;
  private static final int SERVER_ERRORS_BEFORE_SPLIT = 4;
  private static final Duration SILENCE_BEFORE_PROBE = Duration.ofSeconds(30);

  private final FatalErrorLatch latch = new FatalErrorLatch();
  private final Config config;
  private final Retries retries;
  private final Sender sender;
  private final OutageProbe probe;

  /** Makes no request, and needs no credentials until the first call. */
  public SnapApi(Config config) {
    this.config = config;
    retries = Retries.ofOneRequest(config);
    sender = new Sender(config, retries, latch);
    probe = new OutageProbe(config, sender, latch);
  }

  /** Reads one page of a list, with all retries. Each reply gets a fresh reader. */
  public <R extends ItemReader> Page<R> get(Request request, Supplier<R> readers)
      throws SnapException, InterruptedException {
    return get(request, Urgency.USUAL, readers);
  }

  /** Likewise. The urgency is that of the list's first page. */
  public <R extends ItemReader> Page<R> get(Request request, Urgency urgency, Supplier<R> readers)
      throws SnapException, InterruptedException {
    HttpCall<Page<R>> call =
        HttpCall.get(
            request.address(), Envelope.reader(request, config.get(Settings.API_URL), readers));
    return retried(
        request.purpose(),
        call,
        request.isSplittable(),
        request.earlierPages() == null ? urgency : Urgency.LATER_PAGE);
  }

  /** Calls any other endpoint, with all retries. Its reader gets only 2xx replies. */
  public <T> T send(Purpose purpose, HttpCall<T> call) throws SnapException, InterruptedException {
    return retried(purpose, call, false, Urgency.USUAL);
  }

  private <T> T retried(Purpose purpose, HttpCall<T> call, boolean splittable, Urgency urgency)
      throws SnapException, InterruptedException {
    boolean laterPage = urgency == Urgency.LATER_PAGE;
    if (!laterPage && call.address().leavesItsPath()) {
      throw new SnapException(ErrorKind.NOT_FOUND, "An id cannot be empty, \".\" or \"..\".");
    }
    Duration timeout = config.get(Settings.REQUEST_TIMEOUT);

    AtomicInteger serverErrors = new AtomicInteger();
    Retries.Attempt<T> attempt =
        number -> {
          try {
            return sender.send(purpose, call, urgency, timeout, waited -> watch(waited, purpose));
          } catch (FailedAttempt fault) {
            RetryClass retryClass = fault.retryClass();
            if (retryClass == RetryClass.FINAL) {
              throw laterPage ? FailureClassifier.onLaterPage(fault) : fault;
            } else if (retryClass == RetryClass.OVERSIZED) {
              throw fault.last(splittable ? ErrorKind.TOO_LARGE : ErrorKind.FAILED, 1);
            }
            boolean overwhelms =
                retryClass == RetryClass.TIMEOUT
                    || (retryClass == RetryClass.SERVER_ERROR
                        && serverErrors.incrementAndGet() == SERVER_ERRORS_BEFORE_SPLIT);
            boolean split = splittable && overwhelms;
            if (split || suggestsOutage(retryClass, number)) {
              probe.awaitAnswerSince(System.nanoTime(), purpose);
            }
            throw split ? fault.last(ErrorKind.TOO_LARGE, number) : fault;
          }
        };
    try {
      return retries.run(attempt);
    } catch (SnapException e) {
      throw e.endsRun() ? latch.trip(e) : e;
    }
  }

  private boolean suggestsOutage(RetryClass retryClass, int attempts) {
    // Turns are then far apart, and so it would take long for any one request to use up four.
    boolean shutOut = retryClass == RetryClass.THROTTLED && sender.isShutOut();
    return shutOut || retryClass == RetryClass.TIMEOUT || attempts % FAILURES_BETWEEN_PROBES == 0;
  }

  // Without the probe, an API that has stalled would be found out only after request_timeout.
  private void watch(Duration waited, Purpose purpose) throws SnapException, InterruptedException {
    latch.check();
    if (waited.compareTo(SILENCE_BEFORE_PROBE) > 0) {
      probe.awaitAnswerSince(System.nanoTime() - SILENCE_BEFORE_PROBE.toNanos(), purpose);
    }
  }

  /** Gets the token ahead of the first call, which is also the one to hear of a failure. */
  public void signIn() {
    try {
      sender.ensureToken();
    } catch (SnapException | InterruptedException e) {
      LoggerFactory.getLogger(SnapApi.class).debug("No token came ahead of the first call.");
    }
  }

  /** Forgets an outage or refused credentials, so that the next call asks Snap again. */
  public void resume() {
    latch.reset();
  }

  /** Whether Snap answers these credentials within the time. Resumes, as a new statement does. */
  public boolean answersWithin(Duration time) throws InterruptedException {
    resume();
    FutureTask<Boolean> asking =
        new FutureTask<>(
            () -> {
              probe.awaitAnswerSince(System.nanoTime(), new Purpose("me", null));
              return true;
            });
    DaemonThreads.start("snap-probe", asking::run);
    try {
      return asking.get(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      return false;
    } finally {
      asking.cancel(true);
    }
  }

  /** Every attempt sent to the API so far. A probe counts for the request that called for it. */
  public Map<Purpose, Long> requestCounts() {
    return sender.counts();
  }

  /** Fails the calls in progress, and all later ones. */
  @Override
  public void close() {
    latch.close();
    sender.close();
  }
}
