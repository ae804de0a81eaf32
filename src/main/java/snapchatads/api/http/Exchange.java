package snapchatads.api.http;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.math.BigDecimal;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One request in flight. All of its reply comes through one queue, so that a single deadline and an
 * interrupt cover the headers and the body. Java's own body stream heeds neither.
 */
public final class Exchange implements AutoCloseable {
  /** Called, on the waiting thread, each time that nothing has come for {@link #LULL}. */
  public interface IdleListener {
    IdleListener IGNORED = () -> {};

    void passed() throws InterruptedException;
  }

  public static final Duration LULL = Duration.ofSeconds(30);
  // Of up to 48 KB each.
  private static final int CHUNKS_AHEAD = 16;

  private sealed interface ExchangeEvent {}

  record Head(int status, HttpHeaders headers) implements ExchangeEvent {}

  private record Chunk(List<ByteBuffer> buffers) implements ExchangeEvent {}

  private record End(@Nullable Throwable failure) implements ExchangeEvent {}

  private final BlockingQueue<ExchangeEvent> events = new LinkedBlockingQueue<>();
  private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
  private final long started = System.nanoTime();
  private final Duration timeout;
  private final IdleListener lull;
  private final Consumer<Exchange> onClose;
  private @Nullable CompletableFuture<?> response;
  private int chunksTaken;
  private volatile boolean complete;

  Exchange(Duration timeout, IdleListener lull, Consumer<Exchange> onClose) {
    this.timeout = timeout;
    this.lull = lull;
    this.onClose = onClose;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the queue.
  void start(HttpClient client, HttpRequest request) {
    CompletableFuture<HttpResponse<Void>> sent =
        client.sendAsync(
            request,
            info -> {
              events.add(new Head(info.statusCode(), info.headers()));
              return HttpResponse.BodySubscribers.fromSubscriber(new Receiver());
            });
    response = sent;
    sent.whenComplete(
        (reply, failure) -> {
          if (reply != null) {
            // A proxy's 407 ends the exchange without a call of the body handler.
            events.add(new Head(reply.statusCode(), reply.headers()));
          }
          events.add(new End(failure));
        });
  }

  Head awaitHead() throws IOException, InterruptedException {
    if (next() instanceof Head head) {
      return head;
    }
    throw new IOException("no reply");
  }

  /** The next bytes of the body, or null at its end. */
  @Nullable List<ByteBuffer> awaitChunk() throws IOException, InterruptedException {
    if (!(next() instanceof Chunk chunk)) {
      return null;
    }
    if (++chunksTaken % (CHUNKS_AHEAD / 2) == 0) {
      subscription.join().request(CHUNKS_AHEAD / 2);
    }
    return chunk.buffers();
  }

  private ExchangeEvent next() throws IOException, InterruptedException {
    while (true) {
      long left = NANOSECONDS.convert(timeout) - (System.nanoTime() - started);
      // A reply that came whole in time is good, however long it takes to read.
      if (left <= 0 && !complete) {
        BigDecimal seconds = BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros();
        throw new HttpTimeoutException("no whole reply within " + seconds.toPlainString() + " s");
      }
      ExchangeEvent event = events.poll(Math.min(left, LULL.toNanos()), NANOSECONDS);
      if (event instanceof End end && end.failure() != null) {
        throw asIoException(end.failure());
      }
      if (event != null) {
        return event;
      }
      if (left > LULL.toNanos()) {
        lull.passed();
      }
    }
  }

  private static IOException asIoException(Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    return cause instanceof IOException io ? io : new IOException(cause);
  }

  /** Fails the exchange from another thread. */
  void abort() {
    events.add(new End(new IOException("the client is closed")));
  }

  /** Drops the connection, unless the reply has come whole. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // Cancelling has no outcome.
  public void close() {
    onClose.accept(this);
    if (!complete && response != null) {
      subscription.thenAccept(Flow.Subscription::cancel);
      response.cancel(true);
    }
  }

  private final class Receiver implements Flow.Subscriber<List<ByteBuffer>> {
    @Override
    public void onSubscribe(Flow.Subscription body) {
      subscription.complete(body);
      body.request(CHUNKS_AHEAD);
    }

    @Override
    public void onNext(List<ByteBuffer> buffers) {
      events.add(new Chunk(buffers));
    }

    @Override
    public void onError(Throwable failure) {
      events.add(new End(failure));
    }

    @Override
    public void onComplete() {
      events.add(new End(null));
      complete = true;
    }
  }
}
