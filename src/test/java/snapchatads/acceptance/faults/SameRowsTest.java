package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.acceptance.faults.Scene.AD_STATS;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;
import snapchatads.testkit.snap.Variant;

/** Whichever way Snap settles what its documentation leaves open, the rows are the same. */
class SameRowsTest {
  private static final Map<String, EntityKind> DAILY =
      Map.of(
          "ad_account_stats_daily",
          EntityKind.AD_ACCOUNT,
          "campaign_stats_daily",
          EntityKind.CAMPAIGN,
          "ad_squad_stats_daily",
          EntityKind.AD_SQUAD,
          AD_STATS,
          EntityKind.AD);
  private static final List<Map<String, Object>> REPORTS =
      List.of(
          report("HOUR", ""),
          report("DAY", "age"),
          report("TOTAL", "country"),
          report("LIFETIME", ""));
  private static final Set<Variant> OF_OTHER_LISTS =
      EnumSet.of(
          Variant.UNDOCUMENTED_LISTS_PAGED,
          Variant.LIST_LIMIT_UNDER_50_REFUSED,
          Variant.UNDOCUMENTED_LIMIT_OVER_500_REFUSED,
          Variant.FEED_PASSWORD_HIDDEN,
          Variant.OTHER_FIELD_SPELLINGS,
          Variant.EMPTY_PAGES,
          Variant.STATUS_UNDER_SHORT_KEY);

  private static List<String> plainRows;

  private static Map<String, Object> report(String granularity, String dimension) {
    String name = "own_" + granularity.toLowerCase(Locale.ROOT);
    return Map.of(
        "name",
        name,
        "level",
        "campaign",
        "granularity",
        granularity,
        "dimension",
        dimension,
        "metrics",
        List.of("impressions", "spend"));
  }

  @BeforeAll
  static void readWithoutVariants() {
    plainRows = UpsertedRows.of(sync(List.of()));
  }

  static Stream<List<Variant>> variants() {
    List<Variant> all =
        Stream.of(Variant.values()).filter(variant -> !variant.changesData()).toList();
    return Stream.concat(all.stream().map(List::of), Stream.of(all));
  }

  @ParameterizedTest
  @MethodSource("variants")
  void eachVariantAndAllAtOnceGiveTheSameRows(List<Variant> variants) {
    assertThat(UpsertedRows.of(sync(variants))).isEqualTo(plainRows);
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "TRACKING_URLS_AS_STRINGS",
        "NEW_FIELDS",
        "NEW_ENUM_VALUES",
        "FINALIZATION_FIELDS_ABSENT",
        "CONVERSIONS_FINAL_LATER",
        "RECENT_REACH_ABSENT",
        "OLD_AGE_BUCKET_ZERO"
      })
  void aVariantThatSaysSomethingElseCostsNoRowAndNoSpend(Variant variant) {
    assertThat(UpsertedRows.of(sync(List.of(variant)))).hasSameSizeAs(plainRows);
  }

  @Test
  void theOtherListsKeepTheirRowsToo() {
    try (TestSnap snap = TestSnap.start(new WorldPlan().accounts(1).now("2026-03-20T12:00:00Z"))) {
      Tap tap =
          Tap.on(snap)
              .select(
                  "funding_sources",
                  "invoices",
                  "transactions",
                  "product_*",
                  "targeting_interests_*",
                  "targeting_genders");
      List<String> plain = UpsertedRows.of(tap.run().succeeded());

      snap.play(OF_OTHER_LISTS);

      assertThat(UpsertedRows.of(tap.run().succeeded())).isNotEmpty().isEqualTo(plain);
    }
  }

  @Test
  void deletedEntitiesThatBreakdownsLeaveOutAreAskedForOneByOne() {
    assertThat(UpsertedRows.of(sync(List.of(Variant.DELETED_ENTITIES_LEFT_OUT_OF_BREAKDOWNS))))
        .isEqualTo(plainRows);
  }

  @Test
  void spendThatSnapGivesByNoPathIsReportedByDay() {
    try (Scene scene = new Scene("a")) {
      scene.snap.play(
          Variant.DELETED_ENTITIES_LEFT_OUT_OF_BREAKDOWNS,
          Variant.DELETED_CAMPAIGN_STATS_NOT_FOUND);
      scene.snap.account("a").campaign("a-c0").delete();

      TapRun run = scene.tap().sync().exited(3);

      assertThat(run.errors())
          .filteredOn(error -> error.contains("campaign_stats_daily"))
          .singleElement()
          .asString()
          .contains("in campaign_stats_daily differs", "2026-03-07 by -", "2026-03-10 by -");
    }
  }

  /** With a deleted campaign, an idle ad, a forbidden account, a renewal, and today's numbers. */
  private static TapRun sync(List<Variant> variants) {
    try (Scene scene = new Scene("a")) {
      TestSnap snap = scene.snap.play(variants).forbid("closed");
      snap.world().setNow(Scene.LAST + "T17:30:00Z");
      snap.account("closed");
      snap.account("a").campaign("a-c0").delete();
      snap.account("a").campaign("idle").ad("idle-ad");
      snap.when(Calls.list("ads").and(snap.underAccount("a"))).once(Fault.status(401));

      TapRun run =
          scene
              .tap()
              .set("reports", REPORTS)
              .select("campaigns", "ad_squads", "ads", String.join(",", DAILY.keySet()), "own_*")
              .run()
              .succeeded();

      DAILY.forEach(
          (stream, level) ->
              assertThat(UpsertedRows.spendIn(run, stream))
                  .as(stream)
                  .isEqualTo(UpsertedRows.spendIn(scene.stats(level))));
      assertThat(run.warnings()).singleElement().asString().contains("(closed)");
      return run;
    }
  }
}
