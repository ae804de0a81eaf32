package snapchatads.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/** A reply whose body is produced only as it is sent. */
record Reply(int status, Map<String, String> headers, Body body) {
  private static final AtomicLong REQUEST_IDS = new AtomicLong();

  interface Body {
    void writeTo(OutputStream out) throws IOException;
  }

  static Reply text(int status, String contentType, String text) {
    return new Reply(
        status, Map.of("Content-Type", contentType), out -> out.write(text.getBytes(UTF_8)));
  }

  static Reply redirect(String location) {
    return text(302, "text/html", "").withHeader("Location", location);
  }

  static Reply json(int status, Fields fields) {
    return new Reply(status, Map.of("Content-Type", "application/json"), fields::writeObject);
  }

  /** The fields, after the status and request id that start every reply of the API. */
  static Reply envelope(int status, Fields fields) {
    String requestId = Long.toHexString(Shares.hash(0, REQUEST_IDS.incrementAndGet()) | 1L << 63);
    return json(
        status,
        json -> {
          json.writeStringField("request_status", status == 200 ? "SUCCESS" : "ERROR");
          json.writeStringField("request_id", requestId);
          fields.write(json);
        });
  }

  /** A successful reply that lists items, each in Snap's wrapper. */
  static Reply items(String plural, String singular, List<Fields> items, Fields besides) {
    return envelope(
        200,
        json -> {
          besides.write(json);
          json.writeArrayFieldStart(plural);
          for (Fields item : items) {
            json.writeStartObject();
            json.writeStringField("sub_request_status", "SUCCESS");
            json.writeFieldName(singular);
            item.writeObject(json);
            json.writeEndObject();
          }
          json.writeEndArray();
        });
  }

  Reply withHeader(String name, String value) {
    var more = new HashMap<>(headers);
    more.put(name, value);
    return new Reply(status, more, body);
  }
}
