package snapchatads.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.RateLimit;
import snapchatads.testkit.snap.RawClient;
import snapchatads.testkit.snap.ReplyTrees;
import snapchatads.testkit.snap.TestSnap;

class FaultsTest {
  private static final String ADS = "/adaccounts/a/ads";

  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-20T12:00:00Z"));

  private final RawClient client = new RawClient(snap.settings());

  FaultsTest() {
    snap.account("a").ad("d");
  }

  private HttpResponse<String> with(Fault fault) {
    snap.heal().when(Calls.api()).always(fault);
    return client.get(ADS);
  }

  private List<Integer> statuses(int count) {
    return IntStream.range(0, count).mapToObj(i -> client.get(ADS).statusCode()).toList();
  }

  @Test
  void cueSkipsThenStrikesThenEnds() {
    snap.when(Calls.list("ads")).after(1).times(2, Fault.status(503));

    assertThat(statuses(4)).containsExactly(200, 503, 503, 200);
    assertThat(snap.requests())
        .map(TestSnap.LoggedRequest::status)
        .containsExactly(200, 503, 503, 200);
  }

  @Test
  void seededShareRepeats() {
    snap.when(Calls.api()).share(0.2, 7, List.of(Fault.status(500)));
    List<Integer> first = statuses(100);
    snap.heal().when(Calls.api()).share(0.2, 7, List.of(Fault.status(500)));

    assertThat(statuses(100)).isEqualTo(first);
    assertThat(Collections.frequency(first, 500)).isBetween(10, 30);
  }

  @Test
  void transfersBreak() {
    assertThatThrownBy(() -> with(Fault.reset())).isInstanceOf(UncheckedIOException.class);
    assertThatThrownBy(() -> with(Fault.brokenTransfer())).isInstanceOf(UncheckedIOException.class);
    assertThat(with(Fault.cutOffJson()).body()).startsWith("{").doesNotEndWith("}");
  }

  @Test
  void stalledBodyStartsAndNeverEnds() throws IOException {
    snap.when(Calls.api()).once(Fault.stall());

    try (InputStream body =
        RawClient.send(client.request(ADS), HttpResponse.BodyHandlers.ofInputStream()).body()) {
      assertThat(body.read()).isEqualTo('{');
      snap.close();
      assertThatThrownBy(body::readAllBytes).isInstanceOf(IOException.class);
    }
  }

  @Test
  void successHidesFailures() {
    assertThat(Fault.ofContent()).allMatch(fault -> with(fault).statusCode() == 200);
    assertThat(with(Fault.errorIn200()).body()).contains("\"request_status\":\"ERROR\"");
    assertThat(with(Fault.failedItem()).body()).contains("sub_request_error_reason");
    assertThat(with(Fault.missingKey()).body()).contains("SUCCESS").doesNotContain("ads");
  }

  @Test
  void linksAndRedirectsMislead() {
    String other = "http://other.example";

    assertThat(with(Fault.loopingLink()).body())
        .contains("\"next_link\":\"" + snap.origin() + "/v1" + ADS);
    assertThat(with(Fault.linkTo(other)).body()).contains(other + "/v1" + ADS);
    assertThat(with(Fault.redirect(other)).headers().firstValue("Location")).hasValue(other);
  }

  @Test
  void errorsEchoSecrets() {
    assertThat(with(Fault.echoSecrets(400)).body()).contains(snap.accessTokens().get(0));
    snap.when(Calls.token()).once(Fault.echoSecrets(400));
    assertThat(client.refresh("planted").body())
        .contains("planted", snap.settings().get("client_secret"));
  }

  @Test
  void forbiddenAccountIsStillListed() {
    snap.forbid("a");

    assertThat(client.get("/ads/d/stats").statusCode()).isEqualTo(403);
    assertThat(client.ok("/organizations/org/adaccounts").findValuesAsText("id"))
        .containsExactly("a");
  }

  @Test
  void largeRequestsCanBeRefused() {
    snap.when(Calls.largerThan(1000)).always(Fault.tooLarge());
    String query =
        "/adaccounts/a/stats?granularity=DAY&breakdown=ad&start_time=2026-03-01&end_time=2026-03-11&limit=";

    assertThat(client.get(query + 101).body()).contains("E9001");
    client.ok(query + 100);
  }

  @Test
  void tokensExpireOnCue() {
    snap.onRequest(call -> snap.expireTokens());

    assertThat(statuses(1)).containsExactly(401);
    assertThat(snap.renewals()).isOne();
  }

  @Test
  void rateLimitSlidesAndCountsOnlyWhatItAdmits() {
    var limit = new RateLimit(2, Fault.status(429));
    snap.rateLimit(0, Fault.retryAfter(3));

    assertThat(
            Stream.of(0, 600, 900, 1000, 1500, 1600)
                .map(millis -> limit.admits(millis * 1_000_000L)))
        .containsExactly(true, true, false, true, false, true);
    assertThat(client.get(ADS).headers().firstValue("Retry-After")).hasValue("3");
  }

  @Test
  void rememberedRepliesIgnoreChanges(@TempDir Path directory) throws IOException {
    snap.gzip().rememberReplies(directory);
    HttpRequest.Builder zipped = client.request(ADS).header("Accept-Encoding", "gzip");
    byte[] first = RawClient.send(zipped, HttpResponse.BodyHandlers.ofByteArray()).body();

    snap.account("a").ad("new");

    assertThat(RawClient.send(zipped, HttpResponse.BodyHandlers.ofByteArray()).body())
        .isEqualTo(first);
    assertThat(
            ReplyTrees.MAPPER
                .readTree(new GZIPInputStream(new ByteArrayInputStream(first)))
                .get("ads"))
        .hasSize(1);
    snap.rememberReplies();
    assertThat(client.get(ADS).body()).contains("\"new\"").isEqualTo(client.get(ADS).body());
  }
}
