package snapchatads.api.request;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.http.HttpCall.ReplyReader;
import snapchatads.api.http.HttpReply;
import snapchatads.json.Json;

/** Reads a small reply that has one object under this key, or path of keys, in place of a list. */
public record BareObject(String key) implements ReplyReader<JsonNode> {
  @Override
  public JsonNode read(HttpReply reply) throws IOException, FailedAttempt {
    try (JsonParser parser = reply.smallParser()) {
      JsonNode body = Json.read(parser);
      reply.fields().readAll(body.traverse());
      if (parser.nextToken() != null
          || !body.path("request_status").asText("SUCCESS").equalsIgnoreCase("SUCCESS")
          || !reply.fields().get("error_code").isEmpty()
          || !body.at("/" + key).isObject()) {
        throw FailureClassifier.ofContent("holds no usable \"" + key + "\"", reply.fields());
      }
      return body.at("/" + key);
    }
  }
}
