package snapchatads.testkit.snap;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import snapchatads.demo.OAuth;
import snapchatads.demo.Router;
import snapchatads.demo.Simulator;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Handler;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;

/**
 * The simulator as tests and benchmarks use it: with a request log, {@link Variant}s, and {@link
 * Fault}s on cue. Everything may be changed while it runs.
 *
 * <pre>{@code
 * try (var snap = TestSnap.start(World.empty())) {
 *   snap.account("a1").campaign("old").editedOn("2024-01-10").spends("2026-03-02", 4_500_000);
 *   snap.play(Variant.STATS_PAGING_AT_TOP).rateLimit(6);
 *   snap.when(Calls.stats().and(Calls.laterPage())).times(2, Fault.status(503));
 *   ... run the tap with snap.settings() ...
 *   assertThat(snap.requests(Calls.list("ads"))).hasSize(1);
 * }
 * }</pre>
 */
public final class TestSnap implements AutoCloseable {
  private final World world;
  private final Set<Variant> variants = ConcurrentHashMap.newKeySet();
  private final SimTokens tokens;
  private final Simulator simulator;
  private final List<Cue> cues = new CopyOnWriteArrayList<>();
  private final List<Consumer<Call>> hooks = new CopyOnWriteArrayList<>();
  private final Collection<LoggedRequest> log = new ConcurrentLinkedQueue<>();
  private volatile RateLimit rateLimit;
  private volatile ReplyMemory memory;
  private volatile Duration latency = Duration.ZERO;
  private volatile boolean gzip;

  /** A request and the status that it got: 0 if the connection was dropped first. */
  public record LoggedRequest(Call call, int status) {
    public String path() {
      return call.path();
    }

    public String parameter(String name) {
      return call.parameter(name);
    }

    @Override
    public String toString() {
      return status + " " + call.path() + " " + call.parameters();
    }
  }

  private TestSnap(World world) {
    this.world = world;
    tokens = new SimTokens(variants, new RequestVariants(variants, world, new Router(world)));
    simulator = Simulator.serve(this::answerAndLog);
  }

  public static TestSnap start(World world) {
    return new TestSnap(world);
  }

  public static TestSnap start(WorldPlan plan) {
    return start(plan.build());
  }

  /** As {@link Simulator#settings}. */
  public Map<String, String> settings() {
    return simulator.settings();
  }

  /** Such as {@code http://127.0.0.1:40123}. */
  public String origin() {
    return simulator.origin();
  }

  public World world() {
    return world;
  }

  public Oracle oracle() {
    return new Oracle(world);
  }

  /** As {@link World#account}. */
  public Entity account(String id) {
    return world.account(id);
  }

  /** Switches variants on, beside those that are on already. */
  public TestSnap play(Variant... more) {
    return play(List.of(more));
  }

  public TestSnap play(Collection<Variant> more) {
    variants.addAll(more);
    return this;
  }

  /** Delays every reply. */
  public TestSnap latency(Duration delay) {
    latency = delay;
    return this;
  }

  /** Answers 429 to an API request if so many were let in during the second before it. */
  public TestSnap rateLimit(int perSecond) {
    return rateLimit(perSecond, Fault.status(429));
  }

  /** Likewise with another answer, such as {@link Fault#retryAfter}. */
  public TestSnap rateLimit(int perSecond, Fault answer) {
    rateLimit = new RateLimit(perSecond, answer);
    return this;
  }

  /** Compresses replies for clients that accept it. */
  public TestSnap gzip() {
    gzip = true;
    return this;
  }

  /** Serves each URL's first good reply again from memory, whatever changes in the world. */
  public TestSnap rememberReplies() {
    memory = ReplyMemory.inHeap();
    return this;
  }

  /** Likewise from files in a directory, which the caller removes. */
  public TestSnap rememberReplies(Path directory) {
    memory = ReplyMemory.onDisk(directory);
    return this;
  }

  /** Starts a cue for some requests. Of several cues, the oldest that is due applies. */
  public Cue when(Predicate<Call> calls) {
    var cue = new Cue(calls);
    cues.add(cue);
    return cue;
  }

  /** Requests for an account or anything in it. */
  public Predicate<Call> underAccount(String id) {
    return call ->
        world
            .addressedBy(call.segments())
            .flatMap(entity -> entity.above(EntityKind.AD_ACCOUNT))
            .filter(account -> account.id().equals(id))
            .isPresent();
  }

  /** The organization still lists the account, but every request under it gets 403. */
  public TestSnap forbid(String accountId) {
    when(underAccount(accountId)).always(Fault.status(403));
    return this;
  }

  /** Answers 400 to every request for a metric, with a message that names it or does not. */
  public TestSnap refuse(String metric, boolean naming) {
    String cause = naming ? "unknown field '" + metric + "'" : "invalid fields";
    when(Calls.asking(metric))
        .always(Fault.error(400, "E1008", "Unsupported Stats Query: " + cause));
    return this;
  }

  /** Spoils a share of all replies, the token endpoint's too, in ways that a retry cures. */
  public TestSnap flaky(double share, long seed) {
    when(Calls.token()).share(share, seed, Fault.ofTransport());
    when(Calls.api().and(Calls.stats().negate()))
        .share(
            share,
            seed,
            Stream.concat(Fault.ofTransport().stream(), Fault.ofContent().stream()).toList());
    // Stats without a list are one of the ways in which Snap says "no rows", and so a lie.
    when(Calls.stats())
        .share(
            share,
            seed,
            Stream.concat(
                    Fault.ofTransport().stream(), Stream.of(Fault.errorIn200(), Fault.failedItem()))
                .toList());
    return this;
  }

  /** Removes every cue and the rate limit. */
  public TestSnap heal() {
    cues.clear();
    rateLimit = null;
    return this;
  }

  /** Runs code on the server's thread as each request arrives. It may block. */
  public TestSnap onRequest(Consumer<Call> hook) {
    hooks.add(hook);
    return this;
  }

  /** Ends every access token given out so far. They also end after an hour of the world's clock. */
  public void expireTokens() {
    tokens.expire();
  }

  /** The access tokens given out so far, oldest first. */
  public List<String> accessTokens() {
    return tokens.issued();
  }

  /** How many access tokens were given out, the first included. */
  public int renewals() {
    return accessTokens().size();
  }

  /** The refresh token that is valid now; it differs from the settings' only after rotation. */
  public String refreshToken() {
    return tokens.refreshToken();
  }

  /** Gets an access token as a client would, which counts as a request and a renewal. */
  public String newAccessToken() {
    return RawClient.json(new RawClient(settings()).refresh(refreshToken()))
        .get("access_token")
        .asText();
  }

  /** Acts as a browser whose user consents: gives the URL that a sign-in URL redirects to. */
  public String signIn(String authorizeUrl) {
    String url = origin() + OAuth.AUTHORIZE_PATH + "?" + URI.create(authorizeUrl).getRawQuery();
    HttpResponse<String> reply = RawClient.send(HttpRequest.newBuilder(URI.create(url)));
    return reply
        .headers()
        .firstValue("Location")
        .orElseThrow(() -> new AssertionError(reply.body()));
  }

  /** The requests to the API, without those for tokens, in the order of their answers. */
  public List<LoggedRequest> requests() {
    return requests(Calls.api());
  }

  public List<LoggedRequest> requests(Predicate<Call> calls) {
    return log.stream().filter(request -> calls.test(request.call())).toList();
  }

  public TestSnap clearRequests() {
    log.clear();
    return this;
  }

  @Override
  public void close() {
    simulator.close();
  }

  private SimReply answerAndLog(Call call) throws IOException {
    int status = 0;
    try {
      SimReply reply = answer(call);
      status = reply.status();
      return reply;
    } finally {
      log.add(new LoggedRequest(call, status));
    }
  }

  private SimReply answer(Call call) throws IOException {
    RateLimit limit = rateLimit;
    boolean limited = limit != null && Calls.api().test(call) && !limit.admits(System.nanoTime());
    hooks.forEach(hook -> hook.accept(call));
    Optional<Fault> fault =
        limited
            ? Optional.of(limit.answer())
            : cues.stream().flatMap(cue -> cue.faultFor(call).stream()).findFirst();
    Fault.sleep(latency);
    boolean compress = gzip && call.header("Accept-Encoding").contains("gzip");
    Handler served =
        same -> {
          SimReply reply =
              fault.isPresent() ? fault.get().answer(same, tokens) : tokens.answer(same);
          reply = ReplyVariants.ofError(variants, same, reply);
          return compress ? compressed(reply) : reply;
        };
    return memory != null && fault.isEmpty() && call.method().equals("GET") && tokens.admits(call)
        ? memory.answer(compress + call.url(), call, served)
        : served.answer(call);
  }

  private static SimReply compressed(SimReply reply) {
    SimReply.BodyWriter body =
        out -> {
          var zipped = new GZIPOutputStream(out, 8192, true);
          reply.body().writeTo(zipped);
          zipped.close();
        };
    return new SimReply(reply.status(), reply.headers(), body)
        .withHeader("Content-Encoding", "gzip");
  }
}
