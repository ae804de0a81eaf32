package snapchatads.api.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import snapchatads.api.error.ReplyFields;

/** A reply whose headers have come. */
public final class HttpReply {
  private static final int MOST_NESTING = 100;
  private static final int MOST_STRING_LENGTH = 5_000_000;
  private static final int INFLATER_INPUT_BYTES = 16_384;
  private static final JsonFactory PAGES = jsonUpTo(256 << 20);
  private static final JsonFactory SMALL_REPLIES = jsonUpTo(1 << 20);

  private final ClassicHttpResponse response;
  private final ReplyFields fields = new ReplyFields();

  HttpReply(ClassicHttpResponse response) {
    this.response = response;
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
    return response.getCode();
  }

  public boolean isSuccess() {
    return status() / 100 == 2;
  }

  public JsonParser parser() throws IOException {
    return PAGES.createParser(body());
  }

  public JsonParser smallParser() throws IOException {
    return SMALL_REPLIES.createParser(body());
  }

  /** What the reply has said beside its data so far. Whoever parses it adds to this. */
  public ReplyFields fields() {
    return fields;
  }

  /** Reads a small reply for its fields. When the status tells of an error, any body will do. */
  public ReplyFields readFields() throws IOException {
    try (JsonParser parser = smallParser()) {
      fields.readAll(parser);
    } catch (IOException e) {
      if (isSuccess()) {
        throw e;
      }
    }
    return fields;
  }

  public InputStream body() throws IOException {
    HttpEntity entity = response.getEntity();
    InputStream body =
        new FilterInputStream(
            entity == null ? InputStream.nullInputStream() : entity.getContent()) {
          // Java 17's gzip stream stops at the end of a member unless this promises more.
          @Override
          public int available() {
            return 1;
          }

          // HttpClient would read on to the end, which a reply past a limit may not have.
          @Override
          public void close() {}
        };
    String encoding = header("Content-Encoding").orElse("").toLowerCase(Locale.ROOT);
    return encoding.contains("gzip") ? new GZIPInputStream(body, INFLATER_INPUT_BYTES) : body;
  }

  /** How long the server asks us to wait; zero if it does not, or not legibly. */
  public Duration retryAfter() {
    String value = header("Retry-After").orElse("");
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

  public Optional<String> header(String name) {
    return Optional.ofNullable(response.getFirstHeader(name)).map(Header::getValue);
  }
}
