package snapchatads.api.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;

/** A reply whose headers have come. */
public final class HttpReply {
  private static final long MOST_BYTES = 256 << 20;
  private static final long MOST_BYTES_OF_REMARKS = 1 << 20;
  private static final int MOST_NESTING = 100;
  private static final int MOST_STRING_LENGTH = 5_000_000;
  private static final int INFLATER_INPUT_BYTES = 16_384;
  private static final JsonFactory PAGES = jsonUpTo(MOST_BYTES);
  private static final JsonFactory REMARKS = jsonUpTo(MOST_BYTES_OF_REMARKS);

  private final Exchange.Head head;
  private final ResponseBody body;

  private HttpReply(Exchange.Head head, ResponseBody body) {
    this.head = head;
    this.body = body;
  }

  public static HttpReply await(Exchange exchange, Route route)
      throws IOException, InterruptedException {
    HttpReply reply = new HttpReply(exchange.awaitHead(), new ResponseBody(exchange));
    route.markProven();
    return reply;
  }

  private static JsonFactory jsonUpTo(long bytes) {
    return JsonFactory.builder()
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxDocumentLength(bytes)
                .maxNestingDepth(MOST_NESTING)
                .maxStringLength(MOST_STRING_LENGTH)
                .build())
        .build();
  }

  public int status() {
    return head.status();
  }

  public boolean isSuccess() {
    return status() / 100 == 2;
  }

  public JsonParser parser() throws IOException {
    return PAGES.createParser(inflated());
  }

  /** The remarks of a small reply. When the status tells of an error, any body will do. */
  public ReplyFields remarks() throws IOException {
    ReplyFields remarks = new ReplyFields();
    try (JsonParser parser = REMARKS.createParser(inflated())) {
      if (parser.nextToken() == JsonToken.START_OBJECT) {
        remarks.readFields(parser);
        // Reading up to the end keeps the connection for the next request.
        parser.nextToken();
      }
    } catch (IOException e) {
      if (isSuccess() || Thread.currentThread().isInterrupted()) {
        throw e;
      }
    }
    return remarks;
  }

  private InputStream inflated() throws IOException {
    String encoding = header("Content-Encoding").orElse("").toLowerCase(Locale.ROOT);
    return encoding.contains("gzip") ? new GZIPInputStream(body, INFLATER_INPUT_BYTES) : body;
  }

  /** How long the server asks us to wait; zero if it does not, or not legibly. */
  public Duration retryAfter() {
    String value = header("Retry-After").orElse("");
    if (value.isEmpty()) {
      return Duration.ZERO;
    }
    if (value.matches("\\d+(\\.\\d+)?")) {
      return Duration.ofNanos((long) (Double.parseDouble(value) * 1e9));
    }
    try {
      // By the server's own clock, which ours may not match.
      Instant now = header("Date").map(HttpReply::httpDate).orElseGet(Instant::now);
      Duration wait = Duration.between(now, httpDate(value));
      return wait.isNegative() ? Duration.ZERO : wait;
    } catch (DateTimeException e) {
      return Duration.ZERO;
    }
  }

  private static Instant httpDate(String text) {
    return DateTimeFormatter.RFC_1123_DATE_TIME.parse(text, Instant::from);
  }

  private Optional<String> header(String name) {
    return head.headers().firstValue(name);
  }
}
