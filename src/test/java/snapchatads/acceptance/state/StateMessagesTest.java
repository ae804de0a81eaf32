package snapchatads.acceptance.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.cli.console.StopSignal;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

class StateMessagesTest extends SyncFixture {
  @Test
  void bookmarkNamesTheDaysReadAndTheAttribution() {
    ad.spends("2026-06-19", 1);

    JsonNode bookmark = bookmark(daily.sync().succeeded());

    assertThat(daysRead(bookmark)).isEqualTo("2026-04-01 to 2026-06-20");
    assertThat(bookmark.get("attribution").asText()).isEqualTo("28_DAY 1_DAY conversion");
    assertThat(bookmark.get("due_days").asText()).isEqualTo("2026-06-19..2026-06-20");
  }

  @Test
  void runAMinuteLaterAsksForNoEmptyWindowAndEndsWithTheWholeState() {
    ad.delivers("2026-05-01", "2026-06-10");
    Tap both =
        tap.select(DAILY, "ad_stats_hourly", "ad_stats_daily_by_country", "ads")
            .startDate("2026-06-01");
    TapRun first = both.sync().succeeded();
    world.setNow("2026-06-20T12:01:00Z");

    TapRun second = after(first, both);

    assertThat(second.lastState()).isEqualTo(first.lastState());
    assertThat(snap.requests(Calls.stats()))
        .isNotEmpty()
        .allMatch(request -> request.status() == 200);
  }

  @Test
  void windowThatFailedIsReadByTheNextRun() {
    ad.spends("2026-04-02", 1).spends("2026-05-10", 2).spends("2026-06-10", 3);
    snap.when(Calls.stats().and(call -> call.parameter("start_time").startsWith("2026-05-01")))
        .always(Fault.status(400));
    TapRun failed = daily.sync().exited(1);
    snap.heal();

    assertThat(spend(failed)).contains("d1 2026-04-02 1");
    assertThat(spend(after(failed, daily))).containsExactly("d1 2026-05-10 2", "d1 2026-06-10 3");
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 403, 404})
  void failingAccountKeepsItsBookmarkWhileTheOthersMoveOn(int status) {
    ad.spends("2026-06-10", 1);
    world.account("a2").inZone("Europe/Berlin");
    TapRun first = daily.sync().succeeded();
    world.setNow("2026-06-25T12:00:00Z");
    snap.when(snap.underAccount("a1").and(Calls.stats())).always(Fault.status(status));

    TapRun second = daily.state(first.lastState()).sync().exited(3);

    assertThat(second.errors()).singleElement().asString().contains("a1");
    assertThat(bookmark(second)).isEqualTo(bookmark(first));
    assertThat(second.lastState().at("/bookmarks/ad_stats_daily/a2/last_day").asText())
        .isEqualTo("2026-06-25");
  }

  @Test
  void refusedCredentialsStillEndWithTheState() {
    TapRun first = daily.sync().succeeded();

    TapRun refused =
        daily.set("refresh_token", "revoked").state(first.lastState()).sync().exited(1);

    assertThat(refused.lastState()).isEqualTo(first.lastState());
  }

  @Test
  void bookmarksThatARunDoesNotTouchPassThrough() {
    ad.spends("2026-04-02", 1).spends("2026-06-10", 2);
    world.account("a2");
    Tap both = tap.select(DAILY, "campaign_stats_daily");
    ObjectNode state = (ObjectNode) both.sync().succeeded().lastState();
    state.put("note", "mine").withObject("/bookmarks/unknown_stream/a1").put("at", 1L);
    world.setNow("2026-06-22T12:00:00Z");

    TapRun other =
        tap.select("campaign_stats_daily")
            .set("ad_account_ids", "a2")
            .state(state)
            .sync()
            .succeeded();

    for (String path :
        List.of(
            "/note",
            "/bookmarks/unknown_stream",
            "/bookmarks/ad_stats_daily",
            "/bookmarks/campaign_stats_daily/a1")) {
      assertThat(other.lastState().at(path)).isEqualTo(state.at(path));
    }
    assertThat(spend(after(other, both))).containsExactly("d1 2026-06-10 2");
  }

  @Test
  void stateGoesOutDuringTheRunBehindTheRecordsThatItCovers() {
    ad.spends("2026-04-02", 1).spends("2026-05-10", 2).spends("2026-06-10", 3);
    String secondWindowDue = "\"due_days\":\"2026-05-01..2026-05-30\"";
    CountDownLatch stateSeen = new CountDownLatch(1);
    snap.onRequest(
        call -> {
          if (call.parameter("start_time").startsWith("2026-05-01")) {
            await(stateSeen);
          }
        });

    TapRun run =
        daily.pipeTo(Readers.onText(secondWindowDue, stateSeen::countDown)).sync().succeeded();

    assertThat(run.states())
        .extracting(state -> state.at("/bookmarks/ad_stats_daily/a1/due_days").asText())
        .containsSubsequence("2026-05-01..2026-05-30", "");
    assertThat(run.stdout().substring(0, run.stdout().indexOf(secondWindowDue)))
        .contains("\"date\":\"2026-04-02\"");
  }

  @Test
  void stoppedRunEndsWithAStateFromWhichTheRestIsRead() {
    ad.spends("2026-04-02", 1).spends("2026-06-10", 3);
    StopSignal signal = new StopSignal();
    CountDownLatch stopped = new CountDownLatch(1);
    snap.onRequest(
        call -> {
          if (call.parameter("start_time").startsWith("2026-05-31")) {
            await(stopped);
          }
        });
    TapRun first =
        daily
            .stoppedBy(signal)
            .pipeTo(Readers.onText("\"RECORD\"", signal::raise))
            .sync()
            .exited(1);
    stopped.countDown();

    assertThat(spend(first)).containsExactly("d1 2026-04-02 1");
    assertThat(spend(after(first, daily))).contains("d1 2026-06-10 3");
  }

  private static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(1, TimeUnit.MINUTES)).isTrue();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
