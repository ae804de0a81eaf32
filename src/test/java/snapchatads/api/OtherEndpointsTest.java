package snapchatads.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.api.http.Address;
import snapchatads.api.http.HttpCall;
import snapchatads.api.http.HttpCall.Payload;
import snapchatads.api.request.BareObject;
import snapchatads.json.Json;

/** A POST with a JSON body, whose reply is a bare object. */
class OtherEndpointsTest {
  private static final String ESTIMATE = "{'request_status':'SUCCESS','bid_estimate':{'least':7}}";

  @AutoClose private final StubServer server = new StubServer();
  @AutoClose private final SnapApi api = server.api();

  @Test
  void eachAttemptAtAQuestionCarriesItsMethodBodyAndToken() throws Exception {
    List<String> seen = new CopyOnWriteArrayList<>();
    server.handle(
        exchange -> {
          seen.add(
              String.join(
                  " ",
                  exchange.getRequestMethod(),
                  exchange.getRequestURI().toString(),
                  exchange.getRequestHeaders().getFirst("Authorization"),
                  exchange.getRequestHeaders().getFirst("Content-Type"),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          StubServer.send(exchange, seen.size() == 1 ? 503 : 200, ESTIMATE);
        });

    assertThat(post().get("least").asInt()).isEqualTo(7);
    assertThat(seen)
        .hasSize(2)
        .containsOnly(
            "POST /v1/a%2F1/bid_estimate Bearer stub-access-token application/json {\"goal\":\"é\"}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{'request_status':'SUCCESS'}",
        "{'bid_estimate':[]}",
        "{'bid_estimate':{}}{}",
        "{'bid_estimate':{},'request_status':'ERROR'}",
        "{'bid_estimate':{},'error_code':'E0001'}"
      })
  void aFlawedReplyIsNoResult(String reply) {
    server.answer(reply);

    assertThatThrownBy(() -> post()).hasMessageContaining("no usable \"bid_estimate\"");
  }

  @Test
  void aRefusalInA200IsClassifiedAsOnAList() {
    server.answer("{'request_status':'ERROR','error_code':'E3002'}");

    assertThatThrownBy(() -> post()).hasFieldOrPropertyWithValue("kind", ErrorKind.FORBIDDEN);
  }

  private JsonNode post() throws Exception {
    Address address = Address.of(List.of("a/1", "bid_estimate"));
    Payload body = Payload.json(Json.object().put("goal", "é"));
    return api.send(
        StubServer.ADS.purpose(),
        new HttpCall<>("POST", address, body, new BareObject("bid_estimate")));
  }
}
