package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.acceptance.faults.Scene.AD_STATS;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** A request that is too much for Snap is split, by window first. No row is lost or repeated. */
class TooLargeTest {
  @AutoClose private final Scene scene = new Scene("a");
  private final TestSnap snap = scene.snap;
  private final Tap tap = scene.tap().select(AD_STATS);

  static Stream<Fault> refusals() {
    return Stream.of(
        Fault.tooLarge(),
        Fault.error(200, "E9001", "Too large"),
        Fault.status(413),
        Fault.status(504));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void theWindowShrinksAndThenThePage(Fault refusal) {
    snap.when(Calls.breakdown().and(Calls.largerThan(3))).always(refusal);

    scene.assertWhole(tap.sync().succeeded(), "a");

    assertThat(snap.requests(Calls.breakdown()).stream().map(TooLargeTest::size).distinct())
        .containsExactly("4 x 200", "2 x 200", "1 x 200", "1 x 50", "1 x 12", "1 x 3");
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void aRefusalOfALaterPageRepeatsNoRow(Fault refusal) {
    snap.when(Calls.largerThan(1).and(Calls.laterPage())).always(refusal);

    scene.assertWhole(tap.set("page_size", 3).sync().succeeded(), "a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"HOUR,", "DAY,age", "TOTAL,country", "LIFETIME,"})
  void everyKindOfReportKeepsItsRows(String kind) {
    String[] parts = kind.split(",", -1);
    Map<String, Object> report =
        Map.of(
            "name",
            "own",
            "level",
            "ad",
            "granularity",
            parts[0],
            "dimension",
            parts[1],
            "metrics",
            List.of("impressions", "spend"));
    Tap own = scene.tap().set("reports", List.of(report)).select("own");
    List<String> unsplit = UpsertedRows.of(own.sync().succeeded());
    snap.when(Calls.breakdown().and(Calls.laterPage()).and(Calls.with("limit", "3")))
        .always(Fault.tooLarge());

    TapRun split = own.set("page_size", 3).sync().succeeded();

    assertThat(snap.requests(Calls.breakdown().and(Calls.with("limit", "1")))).isNotEmpty();
    assertThat(UpsertedRows.of(split)).isNotEmpty().isEqualTo(unsplit);
  }

  @Test
  void theSmallestRequestRefusedIsAFailure() {
    snap.when(Calls.breakdown()).always(Fault.tooLarge());

    TapRun run = tap.sync().exited(1);

    assertThat(run.errors()).singleElement().asString().contains("E9001", "Ask for fewer metrics");
    assertThat(snap.requests(Calls.breakdown())).hasSize(7);
  }

  @Test
  void passingRefusalsDoNotKeepTheRequestsSmall() {
    snap.account("a").delivers("2026-02-09", Scene.LAST);
    snap.when(Calls.breakdown()).times(5, Fault.tooLarge());

    tap.startDate("2026-02-09").set("page_size", 1).sync().succeeded();

    List<String> sizes = snap.requests(Calls.breakdown()).stream().map(TooLargeTest::size).toList();
    assertThat(sizes.get(5)).isEqualTo("1 x 1");
    assertThat(sizes).last().isNotEqualTo("1 x 1");
  }

  /** Days by entities. */
  private static String size(TestSnap.LoggedRequest request) {
    long days =
        ChronoUnit.DAYS.between(
            LocalDateTime.parse(request.parameter("start_time")),
            LocalDateTime.parse(request.parameter("end_time")));
    return days + " x " + request.parameter("limit");
  }
}
