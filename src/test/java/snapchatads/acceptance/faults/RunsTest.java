package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static snapchatads.acceptance.faults.Scene.AD_STATS;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Variant;

/** What befalls a run as a whole: outages, expiry, throttling and a reader that leaves. */
class RunsTest {
  @AutoClose private final Scene scene = new Scene("a", "b", "c", "d", "e", "f", "g", "h");
  private final TestSnap snap = scene.snap;
  private final Tap tap = scene.tap().select(AD_STATS);

  static Stream<Fault> outages() {
    return Stream.of(Fault.status(503), Fault.status(429), Fault.reset(), Fault.stall());
  }

  @ParameterizedTest
  @MethodSource("outages")
  void aTotalOutageInMidRunIsReportedOnceAndARerunMakesUpForIt(Fault fault) {
    snap.when(Calls.api()).after(10).always(fault);

    TapRun broken = tap.set("request_timeout", 0.3).sync().exited(1);
    snap.heal();
    TapRun rerun = tap.state(broken.lastState()).sync().succeeded();

    // A request may use up its own attempts first, while late replies still show the API to be up.
    assertThat(broken.errors())
        .filteredOn(line -> line.startsWith("Snap's API is unavailable."))
        .hasSize(1);
    assertThat(UpsertedRows.spendIn(rerun, AD_STATS))
        .isEqualTo(UpsertedRows.spendIn(scene.stats(EntityKind.AD)));
  }

  @Test
  void aServerThatIsGoneIsReportedOnce() {
    snap.close();

    TapRun run = tap.sync().exited(1);

    assertThat(run.errors()).singleElement().asString().contains("Cannot connect to 127.0.0.1");
  }

  @Test
  void aGrantRevokedInMidRunEndsItWithOneError() {
    snap.when(Calls.token())
        .after(1)
        .always(Fault.reply(400, "application/json", "{\"error\":\"invalid_grant\"}"));
    snap.when(Calls.stats()).always(Fault.status(401));

    TapRun run = tap.sync().exited(1);

    assertThat(run.errors()).singleElement().asString().contains("invalid_grant", "auth");
    assertThat(snap.requests(Calls.token())).hasSize(2);
  }

  @Test
  void aTokenThatExpiresUnderEightRequestsIsRenewedOnce() {
    CyclicBarrier inFlight = new CyclicBarrier(8, snap::expireTokens);
    AtomicInteger arrived = new AtomicInteger();
    snap.play(Variant.REFRESH_ENDS_OLDER_ACCESS_TOKENS)
        .onRequest(
            call -> {
              if (Calls.list("campaigns").test(call) && arrived.incrementAndGet() <= 8) {
                assertThatCode(() -> inFlight.await(1, TimeUnit.MINUTES))
                    .doesNotThrowAnyException();
              }
            });

    TapRun run = tap.sync().succeeded();

    assertThat(snap.requests(Calls.list("campaigns")))
        .filteredOn(request -> request.status() == 401)
        .hasSize(8);
    assertThat(snap.renewals()).isEqualTo(2);
    assertThat(UpsertedRows.spendIn(run, AD_STATS))
        .isEqualTo(UpsertedRows.spendIn(scene.stats(EntityKind.AD)));
  }

  @Test
  void aRotatedRefreshTokenIsUsedForTheNextRenewal() {
    snap.play(Variant.REFRESH_TOKEN_ROTATES).when(Calls.stats()).once(Fault.status(401));

    scene.assertWhole(tap.sync().succeeded(), "a");

    assertThat(snap.renewals()).isEqualTo(2);
  }

  @Test
  void aServerThatAllowsSixRequestsASecondRefusesFewOfThem() {
    snap.rateLimit(6);

    TapRun run =
        tap.unset("requests_per_second").set("ad_account_ids", "a,b,c,d,e").sync().succeeded();

    scene.assertWhole(run, "e");
    // At an unchanged 10 a second, 4 in 10 would be refused.
    assertThat(snap.requests())
        .filteredOn(request -> request.status() == 429)
        .hasSizeLessThan(snap.requests().size() / 3);
  }

  @Test
  void aReaderThatLeavesAfterOneLineStopsTheRunWithOneError() {
    OutputStream reader =
        new OutputStream() {
          private boolean gone;

          @Override
          public void write(int b) throws IOException {
            if (gone) {
              throw new IOException("Broken pipe");
            }
            gone = b == '\n';
          }
        };

    TapRun run = scene.tap().pipeTo(reader).sync().exited(1);

    assertThat(run.errors())
        .singleElement()
        .asString()
        .contains("Cannot write to stdout: Broken pipe");
    assertThat(snap.requests(Calls.stats())).isEmpty();
  }
}
