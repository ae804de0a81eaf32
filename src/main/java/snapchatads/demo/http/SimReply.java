package snapchatads.demo.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** A reply whose body is produced only as it is sent. */
public record SimReply(int status, Map<String, String> headers, BodyWriter body) {
  private static final AtomicLong REQUEST_IDS = new AtomicLong();

  public interface BodyWriter {
    void writeTo(OutputStream out) throws IOException;
  }

  public static SimReply text(int status, String contentType, String text) {
    return new SimReply(
        status, Map.of("Content-Type", contentType), out -> out.write(text.getBytes(UTF_8)));
  }

  public static SimReply redirect(String location) {
    return text(302, "text/html", "").withHeader("Location", location);
  }

  public static SimReply json(int status, JsonFields fields) {
    return new SimReply(status, Map.of("Content-Type", "application/json"), fields::writeObject);
  }

  /** The fields, after the status and request id that start every reply of the API. */
  public static SimReply envelope(int status, JsonFields fields) {
    String requestId =
        Long.toHexString(new SplittableRandom(REQUEST_IDS.incrementAndGet()).nextLong() | 1L << 63);
    return json(
        status,
        JsonFields.of("request_status", status == 200 ? "SUCCESS" : "ERROR")
            .and("request_id", requestId)
            .and(fields));
  }

  /** A successful reply that lists items, each in Snap's wrapper. */
  public static SimReply items(
      String plural, String singular, List<JsonFields> items, JsonFields besides) {
    return envelope(
        200,
        json -> {
          besides.write(json);
          json.writeArrayFieldStart(plural);
          for (JsonFields item : items) {
            JsonFields.of("sub_request_status", "SUCCESS")
                .and(item.under(singular))
                .writeObject(json);
          }
          json.writeEndArray();
        });
  }

  public SimReply withHeader(String name, String value) {
    var more = new HashMap<>(headers);
    more.put(name, value);
    return new SimReply(status, more, body);
  }
}
