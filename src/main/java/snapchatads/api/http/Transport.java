package snapchatads.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.net.ProxySelector;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hc.client5.http.ContextBuilder;
import org.apache.hc.client5.http.auth.UsernamePasswordCredentials;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.ChainElement;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.error.SafeText;
import snapchatads.api.error.SnapException;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.config.value.ProxySpec;
import snapchatads.support.DaemonThreads;
import snapchatads.support.Parallel;

/** Sends requests to one server, direct or through a proxy, each exactly once. */
public final class Transport implements AutoCloseable {
  /** Asked ten times a second while a reply is awaited. It gives the request up by throwing. */
  public interface Watch {
    void check(Duration waited) throws SnapException, InterruptedException;
  }

  private static final Logger LOG = LoggerFactory.getLogger(Transport.class);
  private static final int MILLIS_BETWEEN_CHECKS = 100;
  // A cancelled request ends at once, unless it hangs in the lookup of its host.
  private static final int MILLIS_TO_END = 1000;
  private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(15);

  private static final String LEAVING = "leaving";

  private final URI server;
  private final Config config;
  private final @Nullable ProxySpec proxy;
  private @Nullable CloseableHttpClient client;
  private volatile boolean everAnswered;

  public Transport(URI server, Config config) {
    this.server = server;
    this.config = config;
    this.proxy = config.proxyFor(server).orElse(null);
  }

  /**
   * The timeout runs up to the last byte of the reply. The reader gets replies of any status.
   *
   * @param leaving is run once the connection stands
   */
  public <T> T send(
      HttpCall<T> call,
      @Nullable String accessToken,
      Duration timeout,
      Watch watch,
      Runnable leaving)
      throws FailedAttempt, SnapException, InterruptedException {
    HttpUriRequestBase request = new HttpUriRequestBase(call.method(), call.address().on(server));
    request.setHeader("Accept", "application/json, */*;q=0.1");
    request.setHeader("Accept-Encoding", "gzip");
    if (accessToken != null) {
      request.setHeader("Authorization", "Bearer " + accessToken);
    }
    if (call.body() != null) {
      request.setEntity(
          new ByteArrayEntity(
              call.body().text().getBytes(UTF_8), ContentType.create(call.body().mediaType())));
    }
    CloseableHttpClient sender = client();
    // A socket heeds no interrupt, so another thread reads it while this one waits.
    AtomicReference<@Nullable HttpReply> reply = new AtomicReference<>();
    FutureTask<T> result =
        new FutureTask<>(
            () -> {
              HttpReply head = exchange(sender, request, leaving);
              reply.set(head);
              return call.reader().read(head);
            });
    long start = System.nanoTime();
    DaemonThreads.POOL.execute(result);
    try {
      while (true) {
        try {
          return result.get(MILLIS_BETWEEN_CHECKS, MILLISECONDS);
        } catch (TimeoutException pending) {
          Duration waited = Duration.ofNanos(System.nanoTime() - start);
          if (waited.compareTo(timeout) >= 0) {
            throw FailureClassifier.timedOut(route(), timeout);
          }
          watch.check(waited);
        }
      }
    } catch (ExecutionException e) {
      watch.check(Duration.ZERO);
      throw failure(Parallel.checkedCause(e));
    } finally {
      // Drops the connection, unless the reply was read to its end.
      request.cancel();
      awaitEnd(result);
      if (LOG.isDebugEnabled()) {
        log(request, reply.get(), Duration.ofNanos(System.nanoTime() - start));
      }
    }
  }

  private static void awaitEnd(Future<?> reading) throws InterruptedException {
    try {
      reading.get(MILLIS_TO_END, MILLISECONDS);
    } catch (ExecutionException | TimeoutException e) {
      LOG.trace("A request has ended badly, or not yet.");
    }
  }

  private void log(HttpUriRequestBase request, @Nullable HttpReply reply, Duration time) {
    String id = reply == null ? "" : reply.fields().get("request_id");
    LOG.debug(
        "{} {} -> {} in {} ms{}",
        request.getMethod(),
        config.secrets().mask(request.getPath()),
        reply == null ? "no reply" : reply.status(),
        time.toMillis(),
        id.isEmpty() ? "" : ", request_id " + SafeText.of(id, config.secrets()));
  }

  private HttpReply exchange(
      CloseableHttpClient sender, HttpUriRequestBase request, Runnable leaving)
      throws IOException, FailedAttempt {
    HttpClientContext context = withProxyLogin();
    context.setAttribute(LEAVING, leaving);
    HttpReply reply = new HttpReply(sender.executeOpen(null, request, context));
    // HttpClient returns a proxy's refusal of the tunnel as if the server had sent it.
    if (server.getScheme().equalsIgnoreCase("https") && context.getSSLSession() == null) {
      throw FailureClassifier.ofTunnel(reply.status(), route());
    }
    everAnswered = true;
    return reply;
  }

  private FailedAttempt failure(Exception cause) {
    // A proxy that has never worked is set up wrongly; one that has may be restarting.
    return cause instanceof IOException broken
        ? FailureClassifier.ofException(broken, route(), proxy != null && !everAnswered)
        : (FailedAttempt) cause;
  }

  private HttpClientContext withProxyLogin() {
    if (proxy == null || proxy.user() == null) {
      return HttpClientContext.create();
    }
    String password = Objects.requireNonNullElse(proxy.password(), "");
    byte[] login = (proxy.user() + ":" + password).getBytes(UTF_8);
    config.secrets().add(Base64.getEncoder().encodeToString(login));
    return ContextBuilder.create()
        .preemptiveBasicAuth(
            new HttpHost(proxy.host(), proxy.port()),
            new UsernamePasswordCredentials(proxy.user(), password.toCharArray()))
        .build();
  }

  // The client, and TLS with its 0.1 s of start-up, are set up only when they are needed.
  private synchronized CloseableHttpClient client() {
    if (client == null) {
      client =
          HttpClients.custom()
              .setConnectionManager(
                  PoolingHttpClientConnectionManagerBuilder.create()
                      .setConnectionFactory(socket -> new UnloggedConnection())
                      .setTlsSocketStrategy(
                          (socket, host, port, attachment, context) ->
                              DefaultClientTlsStrategy.createSystemDefault()
                                  .upgrade(socket, host, port, attachment, context))
                      .setDefaultConnectionConfig(
                          ConnectionConfig.custom().setConnectTimeout(CONNECT_TIMEOUT).build())
                      .setMaxConnTotal(Integer.MAX_VALUE)
                      .setMaxConnPerRoute(Integer.MAX_VALUE)
                      .build())
              .setDefaultRequestConfig(
                  RequestConfig.custom()
                      .setResponseTimeout(Timeout.INFINITE)
                      .setAuthenticationEnabled(false)
                      .setProtocolUpgradeEnabled(false)
                      .build())
              .setProxy(proxy == null ? null : new HttpHost(proxy.host(), proxy.port()))
              .setProxySelector(ProxySelector.getDefault())
              .setUserAgent(config.get(Settings.USER_AGENT))
              .addExecInterceptorAfter(
                  ChainElement.CONNECT.name(),
                  LEAVING,
                  (request, scope, chain) -> {
                    ((Runnable) scope.clientContext.getAttribute(LEAVING)).run();
                    return chain.proceed(request, scope);
                  })
              .disableAutomaticRetries()
              .disableRedirectHandling()
              .disableCookieManagement()
              .disableContentCompression()
              .disableConnectionState()
              .build();
    }
    return client;
  }

  private String route() {
    String host = server.getHost() + (server.getPort() < 0 ? "" : ":" + server.getPort());
    return proxy == null ? host : host + " through the proxy " + proxy;
  }

  @Override
  public synchronized void close() {
    if (client != null) {
      client.close(CloseMode.IMMEDIATE);
    }
  }
}
