package snapchatads.demo.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.Workloads;

class WorldPlanTest {
  private static long delivering(World world, EntityKind level) {
    return new Oracle(world).stats(level).rows().size();
  }

  @Test
  void benchmarkWorldsHaveTheirSizes() {
    World agency = Workloads.agency().build();
    World longTail = Workloads.longTail().build();

    assertThat(
            Stream.of(
                    EntityKind.AD_ACCOUNT, EntityKind.CAMPAIGN, EntityKind.AD_SQUAD, EntityKind.AD)
                .map(kind -> agency.all(kind).size()))
        .containsExactly(5, 100, 300, 2100);
    assertThat(delivering(agency, EntityKind.AD)).isEqualTo(1050);
    assertThat(longTail.all(EntityKind.AD)).hasSize(20_000);
    assertThat(delivering(longTail, EntityKind.AD)).isEqualTo(400);
    assertThat(delivering(longTail, EntityKind.CAMPAIGN)).isEqualTo(10);
  }

  @Test
  void steadyAdsHaveARowInEveryHour() {
    var oracle = new Oracle(Workloads.hourly(100).now("2026-07-01T12:00:00Z").build());

    assertThat(oracle.stats(EntityKind.AD).hourly("2026-06-01", "2026-06-07").rows())
        .hasSize(100 * 168);
  }

  @Test
  void oldAccountSpendsOnlyInItsLastYear() {
    var oracle = new Oracle(Workloads.oldAccount().now("2026-07-01T12:00:00Z").build());

    assertThat(oracle.entities(EntityKind.AD_ACCOUNT).get(0).created())
        .isBefore("2018-08-01T00:00:00Z");
    assertThat(
            oracle
                .stats(EntityKind.AD_ACCOUNT)
                .daily("2018-01-01", "2026-07-01")
                .rows()
                .get(0)
                .date())
        .isEqualTo("2025-07-01");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-03-08T09:30:00Z", "2028-02-29T23:59:00Z", "2031-01-01T00:00:00Z"})
  void demoHasTheSameShapeOnAnyDate(String now) {
    World world = WorldPlan.demo().now(now).build();
    List<Oracle.OracleRow> ads =
        new Oracle(world).stats(EntityKind.AD).metrics("spend", "conversion_purchases").rows();

    assertThat(world.all(EntityKind.AD_ACCOUNT))
        .map(Entity::currency)
        .containsExactly("USD", "EUR", "AED", "USD");
    assertThat(world.all(EntityKind.CAMPAIGN)).filteredOn(Entity::isDeleted).hasSize(1);
    assertThat(world.all(EntityKind.AD)).hasSize(120);
    assertThat(ads)
        .hasSize(104)
        .anyMatch(row -> row.entity().isDeleted())
        .anyMatch(row -> row.count("conversion_purchases") == 0);
  }

  @Test
  void seedDecidesTheNumbers() {
    List<Long> spend =
        Stream.of(1, 1, 2)
            .map(seed -> new WorldPlan().seed(seed).now("2026-07-01T12:00:00Z").build())
            .map(world -> new Oracle(world).stats(EntityKind.AD).sum("spend"))
            .toList();

    assertThat(spend.get(0)).isEqualTo(spend.get(1)).isNotEqualTo(spend.get(2));
  }
}
