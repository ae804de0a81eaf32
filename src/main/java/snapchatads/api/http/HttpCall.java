package snapchatads.api.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.FailedAttempt;
import snapchatads.json.Json;

/**
 * A request to any endpoint, and the way to read its reply. It only asks, so it may be repeated.
 */
public record HttpCall<T>(
    String method, Address address, @Nullable Payload body, ReplyReader<T> reader) {

  /** Reads a reply to its end, on a thread of its own. Each attempt calls it anew. */
  public interface ReplyReader<T> {
    T read(HttpReply reply) throws IOException, FailedAttempt;
  }

  /** A request's body. It can hold secrets, so it does not print. */
  public record Payload(String mediaType, String text) {
    public static Payload json(JsonNode value) {
      return new Payload("application/json", Json.text(value));
    }

    @Override
    public String toString() {
      return mediaType;
    }
  }

  public static <T> HttpCall<T> get(Address address, ReplyReader<T> reader) {
    return new HttpCall<>("GET", address, null, reader);
  }

  public <U> HttpCall<U> readBy(ReplyReader<U> other) {
    return new HttpCall<>(method, address, body, other);
  }
}
