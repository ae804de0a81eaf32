package snapchatads.testkit.snap;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import snapchatads.demo.OAuth;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Handler;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.world.SeededRandom;

/** One way for a reply to go wrong. See {@link TestSnap#when}. */
public final class Fault {
  private final String name;
  private final Spoiler spoiler;

  private interface Spoiler {
    SimReply answer(Call call, Handler healthy) throws IOException;
  }

  private interface Ending {
    void after(OutputStream out) throws IOException;
  }

  private Fault(String name, Spoiler spoiler) {
    this.name = name;
    this.spoiler = spoiler;
  }

  /** Passing faults that any endpoint can have. */
  public static List<Fault> ofTransport() {
    return List.of(
        status(429),
        status(500),
        status(502),
        status(503),
        reset(),
        brokenTransfer(),
        cutOffJson());
  }

  /** Replies of the API that say 200 and hold no complete answer. */
  public static List<Fault> ofContent() {
    return List.of(errorIn200(), failedItem(), missingKey());
  }

  /** Stats replies that are well formed and successful, but untrue. */
  public static List<Fault> ofLies() {
    return List.of(empty(), shortened(), zeroed(), shiftedPages(), shiftedDays());
  }

  /** A stats reply without numbers, in any of the shapes of {@link #emptyShapes}. */
  public static Fault empty() {
    return seededEdit("empty", (body, luck) -> Lies.empty(body, luck.nextInt(Lies.EMPTY_SHAPES)));
  }

  /** An empty list, no list, no breakdown or series, no entities, and entities without points. */
  public static List<Fault> emptyShapes() {
    return IntStream.range(0, Lies.EMPTY_SHAPES)
        .mapToObj(shape -> edit(body -> Lies.empty(body, shape)).named("empty, shape " + shape))
        .toList();
  }

  /** A stats reply that lacks some of its entities, or some of their days or hours. */
  public static Fault shortened() {
    return seededEdit("shortened", Lies::shorten);
  }

  /** A stats reply in which every number is 0. */
  public static Fault zeroed() {
    return edit(Lies::zero).named("zeroed");
  }

  /** Entities have moved since the first page of a breakdown, so that a later page misses one. */
  public static Fault shiftedPages() {
    Function<Call, Random> luck = luck();
    return new Fault(
        "shifted pages", (call, healthy) -> Lies.shiftPage(call, healthy, luck.apply(call)));
  }

  /** A series whose numbers are all dated a day late. */
  public static Fault shiftedDays() {
    return edit(Lies::shiftDays).named("shifted days");
  }

  /** An error as Snap sends it: 401 with no body, 5xx as an HTML page, the others as JSON. */
  public static Fault status(int status) {
    return new Fault("status " + status, (call, healthy) -> errorReply(status, call));
  }

  public static Fault error(int status, String errorCode, String debugMessage) {
    return new Fault(
        errorCode, (call, healthy) -> new Refusal(status, errorCode, debugMessage).reply());
  }

  /** 429 with a {@code Retry-After} header. */
  public static Fault retryAfter(int seconds) {
    return status(429).withHeader("Retry-After", String.valueOf(seconds));
  }

  /** For use with {@link Calls#largerThan}. */
  public static Fault tooLarge() {
    return error(400, "E9001", "The request is too large");
  }

  /** Any reply at all. */
  public static Fault reply(int status, String contentType, String body) {
    return new Fault(
        "reply " + status, (call, healthy) -> SimReply.text(status, contentType, body));
  }

  public static Fault redirect(String url) {
    return new Fault("redirect", (call, healthy) -> SimReply.redirect(url));
  }

  /** An error whose message repeats the request's token and body. */
  public static Fault echoSecrets(int status) {
    return new Fault(
        "echo",
        (call, healthy) -> {
          String echo =
              "Refused " + call.header("Authorization") + " " + call.body() + " " + call.form();
          SimReply reply =
              Calls.token().test(call)
                  ? OAuth.error("invalid_request", echo)
                  : Refusal.badRequest(echo).reply();
          return new SimReply(status, reply.headers(), reply.body());
        });
  }

  /** Closes the connection without a reply. Java's client repeats such a GET once by itself. */
  public static Fault reset() {
    return new Fault(
        "reset",
        (call, healthy) -> {
          throw new IOException("Dropped on cue");
        });
  }

  /** The right reply, after a wait. */
  public static Fault delay(Duration wait) {
    return new Fault(
        "delay",
        (call, healthy) -> {
          sleep(wait);
          return healthy.answer(call);
        });
  }

  /** Half of the body, and then the connection closes. */
  public static Fault brokenTransfer() {
    return half(
        "broken transfer",
        out -> {
          throw new IOException("Dropped on cue");
        });
  }

  /** Half of the body, as a complete transfer. */
  public static Fault cutOffJson() {
    return half("cut-off JSON", out -> {});
  }

  /** Half of the body, and then nothing until the server is closed. */
  public static Fault stall() {
    return half("stall", out -> sleep(Duration.ofDays(1)));
  }

  public static Fault errorIn200() {
    return error(200, "E1000", "Internal error")
        .edited(body -> body.put("request_status", "ERROR"));
  }

  /** The last item is replaced by a failed one. */
  public static Fault failedItem() {
    return edit(body -> {
          ArrayNode items = ReplyTrees.items(body);
          items.remove(items.size() - 1);
          body.put("request_status", items.isEmpty() ? "ERROR" : "PARTIAL");
          items
              .addObject()
              .put("sub_request_status", "ERROR")
              .put("sub_request_error_reason", "Error code: E1000, message: Internal error");
        })
        .named("failed item");
  }

  /** A successful status with no list, or a token reply with no token. */
  public static Fault missingKey() {
    return edit(body -> body.retain("request_status", "request_id", "token_type"))
        .named("missing key");
  }

  /** The {@code next_link} names the page that holds it. */
  public static Fault loopingLink() {
    return link(Call::url);
  }

  /** The {@code next_link} names this page on another origin, such as a second {@link TestSnap}. */
  public static Fault linkTo(String origin) {
    return link(call -> origin + call.url().substring(call.origin().length()));
  }

  /** Changes a successful reply's JSON at will. */
  public static Fault edit(Consumer<ObjectNode> change) {
    return new Fault("edit", (call, healthy) -> healthy.answer(call)).edited(change);
  }

  public Fault withHeader(String header, String value) {
    return new Fault(name, (call, healthy) -> answer(call, healthy).withHeader(header, value));
  }

  @Override
  public String toString() {
    return name;
  }

  SimReply answer(Call call, Handler healthy) throws IOException {
    return spoiler.answer(call, healthy);
  }

  static void sleep(Duration time) throws InterruptedIOException {
    try {
      Thread.sleep(time.toMillis());
    } catch (InterruptedException e) {
      throw new InterruptedIOException("The server is closing");
    }
  }

  private Fault named(String newName) {
    return new Fault(newName, spoiler);
  }

  private Fault edited(Consumer<ObjectNode> change) {
    return new Fault(
        name,
        (call, healthy) -> {
          SimReply reply = answer(call, healthy);
          return reply.status() == 200 ? ReplyTrees.edit(reply, change) : reply;
        });
  }

  private static Fault seededEdit(String name, BiConsumer<ObjectNode, Random> change) {
    Function<Call, Random> luck = luck();
    return new Fault(
        name,
        (call, healthy) ->
            edit(body -> change.accept(body, luck.apply(call))).answer(call, healthy));
  }

  /** Depends on a request and how often it was sent, and so not on the order of threads. */
  private static Function<Call, Random> luck() {
    Map<String, Integer> attempts = new ConcurrentHashMap<>();
    return call -> {
      String request = call.url().substring(call.origin().length());
      return new Random(
          SeededRandom.hash(request.hashCode(), attempts.merge(request, 1, Integer::sum)));
    };
  }

  private static Fault link(Function<Call, String> target) {
    return new Fault(
        "link",
        (call, healthy) ->
            edit(body -> ReplyTrees.link(body, target.apply(call))).answer(call, healthy));
  }

  private static Fault half(String name, Ending ending) {
    return new Fault(
        name,
        (call, healthy) -> {
          SimReply reply = healthy.answer(call);
          byte[] bytes = ReplyTrees.bytes(reply.body());
          return new SimReply(
              reply.status(),
              reply.headers(),
              out -> {
                out.write(bytes, 0, bytes.length / 2);
                out.flush();
                ending.after(out);
              });
        });
  }

  private static SimReply errorReply(int status, Call call) {
    return switch (status) {
      case 401 -> OAuth.unauthorized();
      case 403 -> new Refusal(403, "E3002", "This user may not read " + call.path()).reply();
      case 404 -> Refusal.notFound(call).reply();
      case 429 -> new Refusal(429, "E1000", "Too many requests").reply();
      default ->
          status >= 500
              ? SimReply.text(
                  status, "text/html", "<html><body><h1>Server Error</h1></body></html>")
              : new Refusal(status, "E1001", "The request was refused").reply();
    };
  }
}
