package snapchatads.api.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static snapchatads.api.StubServer.ADS;

import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.api.Ids;
import snapchatads.api.SnapApi;
import snapchatads.api.StubServer;
import snapchatads.api.error.SnapException;

class PagingTest {
  private static final String PATH = "/v1/adaccounts/a1/ads";

  @AutoClose private final StubServer server = new StubServer();
  @AutoClose private final SnapApi api = server.api();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'ads':[],'paging':{'next_link':'ORIGIN/v1/adaccounts/a1/ads?cursor=2'}}",
        "{'ads':[{'paging':{'next_link':'/v1/adaccounts/a1/ads?cursor=2'},'ad':{}}]}",
        "{'paging':{},'ads':[{'ad':{'link':'?cursor=2'}}]}"
      })
  void findsTheLinkWhereverItIsAndKeepsParametersThatItLacks(String reply) throws Exception {
    Request next = nextAfter(ADS.with("read_deleted_entities", "true"), reply);

    assertThat(sent(next)).isEqualTo(PATH + "?read_deleted_entities=true&cursor=2");
  }

  @Test
  void escapesOnlyWhatAUriCannotHold() throws Exception {
    Request next = nextAfter(ADS, linkTo("ORIGIN" + PATH + "?cursor=a|b {é}#%zz%2B+=&limit=5"));

    assertThat(sent(next)).isEqualTo(PATH + "?cursor=a%7Cb%20%7B%C3%A9%7D%23%25zz%2B+=&limit=5");
  }

  @Test
  void textStaysTextInAPathAndAQuery() throws Exception {
    Request request = Request.of(ADS.purpose(), List.of("a/b?c d"), "ads", "ad");
    Request upward = Request.of(ADS.purpose(), List.of("adaccounts", "..", "ads"), "ads", "ad");

    assertThat(sent(request.with("t", "+01:00&x"))).isEqualTo("/v1/a%2Fb%3Fc%20d?t=%2B01%3A00%26x");
    assertThatThrownBy(() -> api.get(upward, Ids::new)).hasMessageContaining("An id cannot be");
  }

  @Test
  void aLinkToAnotherOriginKeepsItsPathAndQueryAndGoesToApiUrl() throws Exception {
    try (StubServer other = new StubServer()) {
      String own = "127.0.0.1:" + server.port();
      String foreign = "127.0.0.1:" + other.port();
      for (String origin :
          List.of(
              other.origin(),
              "//" + foreign,
              "https://" + own,
              "http://" + own + "@" + foreign,
              server.origin() + "//" + foreign)) {
        assertThat(sent(nextAfter(ADS, linkTo(origin + "/v2/ads?cursor=2"))))
            .isEqualTo("/v2/ads?cursor=2");
      }
      assertThat(other.requests).isEmpty();
    }
  }

  @Test
  void aLinkWithoutAPathIsAnError() {
    assertThatThrownBy(() -> nextAfter(ADS, linkTo("cursor:2")))
        .hasMessageContainingAll("no path", "Gave up after 5 attempts");
    assertThat(server.requests).hasSize(5);
  }

  @Test
  void aLoopIsCaughtBeforeAPageIsReadTwice() throws Exception {
    Request second = nextAfter(ADS.with("fields", "a,b"), linkTo("?cursor=2"));
    Request third = nextAfter(second, linkTo("?cursor=3"));

    assertThat(nextAfter(second, linkTo("?cursor=3"))).isEqualTo(third).isNotEqualTo(second);
    assertThatThrownBy(() -> nextAfter(third, linkTo("?cursor=2&fields=a,b")))
        .hasMessageContaining("loops from page 3 back to page 2");
    assertThatThrownBy(() -> nextAfter(third, linkTo("?fields=a,b")))
        .hasMessageContaining("back to page 1");
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 403, 404})
  void aRefusedLaterPageDoesNotPassForAListToSkip(int status) throws Exception {
    Request second = nextAfter(ADS, linkTo("?cursor=2"));
    server.handle(exchange -> StubServer.send(exchange, status, ""));

    assertThatThrownBy(() -> api.get(second, Ids::new))
        .hasMessageContaining("Snap answered " + status)
        .hasFieldOrPropertyWithValue("kind", SnapException.ErrorKind.FAILED);
  }

  @Test
  void aListEndsAtThePageLimit() throws Exception {
    URI apiUrl = URI.create(server.origin() + "/v1");
    Request request = ADS;
    for (int page = 2; page <= 10_000; page++) {
      request = request.follow("?cursor=" + page, apiUrl);
    }
    Request last = request;

    assertThatThrownBy(() -> nextAfter(last, linkTo("?cursor=more")))
        .hasMessageContaining("limit of 10000 pages");
  }

  private static String linkTo(String link) {
    return "{'ads':[],'paging':{'next_link':'" + link + "'}}";
  }

  private Request nextAfter(Request request, String reply) throws Exception {
    server.answer(reply.replace("ORIGIN", server.origin()));
    return api.get(request, Ids::new).next();
  }

  private String sent(Request request) throws Exception {
    nextAfter(request, StubServer.ONE_AD);
    return server.requests.get(server.requests.size() - 1);
  }
}
