package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static snapchatads.acceptance.faults.Scene.AD_STATS;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import snapchatads.demo.http.Call;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Variant;

/** Every fault in every place: one that passes costs no row, and one that lasts is reported. */
class ServerFaultsTest {
  private static final Map<String, Predicate<Call>> PLACES =
      new TreeMap<>(
          Map.of(
              "first page of ads", Calls.list("ads").and(Calls.laterPage().negate()),
              "later page of ads", Calls.list("ads").and(Calls.laterPage()),
              "first page of stats", Calls.stats().and(Calls.laterPage().negate()),
              "later page of stats", Calls.stats().and(Calls.laterPage())));

  // Stands for another origin, which must never be asked.
  @AutoClose private static final TestSnap ELSEWHERE = TestSnap.start(World.empty());

  @AutoClose private final Scene scene = new Scene("good", "bad");
  private final TestSnap snap = scene.snap.play(Variant.SMALL_PAGES);
  private final Tap tap = scene.tap().select("ads", AD_STATS);

  /**
   * @param said what the error holds if the fault lasts
   */
  private record Case(String name, Fault fault, String said) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static Stream<Case> ofAnyEndpoint() {
    return Stream.of(
        new Case("429", Fault.status(429), "answered 429"),
        new Case("503 in HTML", Fault.status(503), "answered 503"),
        new Case("reset", Fault.reset(), "broke"),
        new Case("broken transfer", Fault.brokenTransfer(), "broke"),
        new Case("cut-off JSON", Fault.cutOffJson(), "is cut off or is not JSON"),
        new Case("200 in HTML", Fault.reply(200, "text/html", "<p>Log in"), "is not JSON"),
        new Case(
            "false gzip",
            Fault.reply(200, "application/json", "{}").withHeader("Content-Encoding", "gzip"),
            "is not JSON"),
        new Case("redirect", Fault.redirect(ELSEWHERE.origin() + "/v1/me"), "never followed"));
  }

  private static Stream<Case> ofTheApi() {
    return Stream.of(
        new Case("401", Fault.status(401), "answered 401"),
        new Case("error in a 200", Fault.errorIn200(), "E1000; Internal error"),
        new Case("failed item", Fault.failedItem(), "Internal error (request_id "),
        new Case("no list", Fault.reply(200, "application/json", "{}"), "has no list"),
        new Case("looping link", Fault.loopingLink(), "next_link loops"),
        new Case("foreign link", Fault.linkTo(ELSEWHERE.origin()), "next_link loops"));
  }

  static Stream<Case> passing() {
    return Stream.concat(ofAnyEndpoint(), ofTheApi());
  }

  static Stream<Arguments> lasting() {
    Stream<Case> refusals =
        Stream.of(400, 403, 404)
            .map(status -> new Case("" + status, Fault.status(status), "answered " + status));
    return Stream.concat(passing(), refusals)
        .flatMap(fault -> PLACES.keySet().stream().map(place -> arguments(fault, place)));
  }

  static Stream<Case> lastingOnTokenEndpoint() {
    return Stream.concat(
        ofAnyEndpoint(),
        Stream.of(
            new Case("no token", Fault.missingKey(), "without a usable access_token"),
            new Case("401", Fault.status(401), "Check client_id, client_secret and refresh_token"),
            new Case("403", Fault.status(403), "Check client_id, client_secret and refresh_token"),
            new Case("404", Fault.status(404), "Check token_url")));
  }

  @AfterEach
  void noRequestLeftTheOrigin() {
    assertThat(ELSEWHERE.requests(Calls.any())).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("passing")
  void aPassingFaultOnListsStatsAndLaterPagesCostsNoRow(Case fault) {
    PLACES
        .values()
        .forEach(place -> snap.when(place.and(snap.underAccount("bad"))).times(2, fault.fault()));

    assertAllRows(tap.sync());

    PLACES.forEach(
        (name, place) ->
            assertThat(snap.requests(place.and(snap.underAccount("bad"))))
                .as(name)
                .hasSizeGreaterThan(2));
  }

  @ParameterizedTest
  @MethodSource("ofAnyEndpoint")
  void aPassingFaultOfTheTokenEndpointIsRetried(Case fault) {
    snap.when(Calls.token()).times(2, fault.fault());

    assertAllRows(tap.sync());

    assertThat(snap.requests(Calls.token())).hasSize(3);
  }

  @ParameterizedTest(name = "{0} on the {1}")
  @MethodSource("lasting")
  void aLastingFaultFailsOnlyItsAccountAndMovesNoBookmark(Case fault, String place) {
    snap.when(PLACES.get(place).and(snap.underAccount("bad"))).always(fault.fault());

    TapRun run = scene.tap().select("campaigns", AD_STATS).sync().exited(3);

    scene.assertWhole(run, "good");
    assertThat(run.errors()).singleElement().asString().contains(AD_STATS, "(bad)", fault.said());
    assertThat(UpsertedRows.hasBookmark(run, AD_STATS, "good")).isTrue();
    assertThat(run.lastState().at("/bookmarks/" + AD_STATS + "/bad/last_day").isMissingNode())
        .isTrue();
    assertThat(snap.requests(snap.underAccount("bad"))).hasSizeLessThan(100);
  }

  @ParameterizedTest
  @MethodSource("lastingOnTokenEndpoint")
  void aLastingFaultOfTheTokenEndpointEndsTheRunWithOneError(Case fault) {
    snap.when(Calls.token()).always(fault.fault());

    TapRun run = tap.sync().exited(1);

    assertThat(run.errors()).singleElement().asString().contains(fault.said());
    assertThat(snap.requests()).isEmpty();
  }

  @Test
  void aPassingSuccessWithoutItsListCostsNoEntityAndNoLaterPage() {
    Stream.of("first page of ads", "later page of ads", "later page of stats")
        .forEach(place -> snap.when(PLACES.get(place)).times(2, Fault.missingKey()));

    assertAllRows(tap.sync());
  }

  @Test
  void aStalledBodyIsGivenUpAndAskedForAgain() {
    snap.when(Calls.token()).once(Fault.stall());
    snap.when(PLACES.get("later page of ads")).once(Fault.stall());
    snap.when(PLACES.get("later page of stats")).once(Fault.stall());

    assertAllRows(tap.set("request_timeout", 2).sync());
  }

  @Test
  void retryAfterIsWaitedOut() {
    AtomicReference<Long> refused = new AtomicReference<>();
    AtomicInteger tooEarly = new AtomicInteger();
    Predicate<Call> organizations = Calls.list("organizations");
    snap.when(organizations).once(Fault.retryAfter(1));
    snap.onRequest(
        call -> {
          if (organizations.test(call)
              && !refused.compareAndSet(null, System.nanoTime())
              && System.nanoTime() - refused.get() < 1_000_000_000) {
            tooEarly.incrementAndGet();
          }
        });

    assertAllRows(tap.sync());

    assertThat(snap.requests(organizations)).hasSize(2);
    assertThat(tooEarly).hasValue(0);
  }

  @Test
  void gzipIsReadAndItsFaultsAreRetried() {
    snap.gzip().flaky(0.3, 7);

    assertAllRows(tap.sync());
  }

  @Test
  void aDroppedRequestIsRepeatedOnlyByOurOwnRetries() {
    snap.when(Calls.list("ads")).always(Fault.reset());

    TapRun run = scene.tap().select("ads").set("ad_account_ids", "bad").sync().exited(1);

    assertThat(run.errors()).singleElement().asString().contains("Gave up after 12 attempts");
    assertThat(snap.requests(Calls.list("ads"))).hasSize(12);
  }

  private void assertAllRows(TapRun run) {
    assertThat(run.succeeded().warnings()).isEmpty();
    assertThat(UpsertedRows.spendIn(run, AD_STATS))
        .isEqualTo(UpsertedRows.spendIn(scene.stats(EntityKind.AD)));
    assertThat(run.records("ads"))
        .extracting(row -> row.get("id"))
        .containsExactlyInAnyOrderElementsOf(
            snap.world().all(EntityKind.AD).stream().map(Entity::id).toList());
  }
}
