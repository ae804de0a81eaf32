package snapchatads.api.http;

import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/** Sends requests. It builds its HTTP clients on first use, and ends their threads on close. */
public final class Transport implements AutoCloseable {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);

  private final String userAgent;
  private final Map<Route, HttpClient> clients = new HashMap<>();
  private final Set<Exchange> open = ConcurrentHashMap.newKeySet();
  // Java 17's client has no close(). Its selector thread joins the group of the thread that builds
  // it, and ends when interrupted.
  private final ThreadGroup threads = new ThreadGroup("snap-http");
  private final ExecutorService workers = Executors.newCachedThreadPool(this::newWorker);
  private boolean closed;

  public Transport(Config config) {
    userAgent = config.get(Settings.USER_AGENT);
  }

  /** Does the slow part of a first request, so that it does not come after the limiter's permit. */
  public synchronized HttpClient prepare(Route route) throws IOException, InterruptedException {
    if (closed) {
      throw new IOException("the client is closed");
    }
    for (Map.Entry<Route, HttpClient> known : clients.entrySet()) {
      if (route.sharesClientWith(known.getKey())) {
        return known.getValue();
      }
    }
    try {
      HttpClient client = workers.submit(() -> newClient(route)).get();
      clients.put(route, client);
      return client;
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    }
  }

  /**
   * Starts a request. The timeout runs from now to the last byte of the reply. Java repeats a GET
   * once, by itself, if the connection closes before the first byte. Only a switch for the whole
   * JVM stops that, and would stop the redirects of a program that hosts the driver as well.
   */
  public Exchange send(
      Route route, HttpRequest.Builder request, Duration timeout, Exchange.IdleListener lull)
      throws IOException, InterruptedException {
    request.header("Accept", "application/json").header("Accept-Encoding", "gzip");
    request.header("User-Agent", userAgent);
    route.authorize(request);
    Exchange exchange = new Exchange(timeout, lull, open::remove);
    synchronized (this) {
      exchange.start(prepare(route), request.build());
      open.add(exchange);
    }
    return exchange;
  }

  private HttpClient newClient(Route route) {
    HttpClient.Builder client =
        HttpClient.newBuilder()
            // One stalled or reset HTTP/2 connection would take every request in flight with it.
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(CONNECT_TIMEOUT)
            .executor(workers);
    route.configure(client);
    if (!route.isEncrypted()) {
      // Left alone, the client loads the default TLS context: over 0.1 s of start-up, for nothing.
      client.sslContext(new SSLContext(null, null, "none") {}).sslParameters(new SSLParameters());
    }
    return client.build();
  }

  private Thread newWorker(Runnable task) {
    Thread thread = new Thread(threads, task, "snap-http");
    thread.setDaemon(true);
    return thread;
  }

  public void abortAll() {
    open.forEach(Exchange::abort);
  }

  /** Fails the requests in flight, and all later ones. */
  @Override
  public synchronized void close() {
    closed = true;
    abortAll();
    workers.shutdownNow();
    Thread[] members = new Thread[threads.activeCount() * 2 + 1];
    for (Thread thread : Arrays.copyOf(members, threads.enumerate(members))) {
      // Threads of the JVM's common pool can be born into the group too.
      if (thread.getName().startsWith("HttpClient-")) {
        thread.interrupt();
      }
    }
  }
}
