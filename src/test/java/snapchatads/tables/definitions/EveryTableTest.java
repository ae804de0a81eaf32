package snapchatads.tables.definitions;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.testkit.Scans.where;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.Simulator;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.World;
import snapchatads.tables.Column;
import snapchatads.tables.Table;
import snapchatads.tables.entities.EntityTable;
import snapchatads.testkit.Scans;
import snapchatads.testkit.Sql;

/** Checks that every entity table passes, against two organizations in the simulator. */
class EveryTableTest {
  private static final String COUNTRIES =
      "TargetingCountryCodes=" + String.join(",", ExpectedRows.COUNTRIES);

  private static World world;
  private static Sql sql;

  @BeforeAll
  static void start() throws Exception {
    world = WorldPlan.demo().organizations(2).now("2026-05-04T10:00:00Z").build();
    sql = new Sql(world, COUNTRIES);
  }

  @AfterAll
  static void stop() throws Exception {
    sql.close();
  }

  static Stream<String> tables() {
    return EntityTables.all().stream().map(Table::name);
  }

  /** The others have tests of their own for their cells. */
  static Stream<String> declaredTables() {
    return tables()
        .filter(
            name -> Scans.table(name) instanceof EntityTable table && table.followUps().isEmpty());
  }

  static Stream<String> scopedTables() {
    return tables().filter(name -> Scans.table(name).scope() != Table.TableScope.NONE);
  }

  private static List<Map<String, Object>> all(String table) throws Exception {
    return sql.records("SELECT * FROM " + table);
  }

  @ParameterizedTest
  @MethodSource("declaredTables")
  void everyCellIsTheSimulatorsAndNothingIsLeftOver(String table) throws Exception {
    List<Map<String, Object>> rows = all(table);
    rows.removeIf(row -> Objects.equals(row.get("is_hec"), true));
    // Snap does not send these. LandingPageTest covers them.
    String derived = "utm_.*|landing_url|base_url|url_host|url_path";
    rows.forEach(row -> row.keySet().removeIf(column -> column.matches(derived)));

    assertThat(rows)
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(ExpectedRows.of(world, table));
    assertThat(sql.warnings()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("tables")
  void keysAreUniqueAcrossParents(String table) throws Exception {
    List<String> key =
        Scans.table(table).columns().stream()
            .filter(column -> column.role() == Column.Role.KEY)
            .map(Column::name)
            .toList();

    assertThat(key).isNotEmpty();
    assertThat(sql.records("SELECT " + String.join(", ", key) + " FROM " + table))
        .doesNotHaveDuplicates()
        .allSatisfy(row -> assertThat(row).containsOnlyKeys(key));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void columnsAreDescribedAndNamedAsWarehousesNeed(String table) {
    List<Column> columns = Scans.table(table).columns();

    assertThat(columns)
        .extracting(Column::name)
        .doesNotHaveDuplicates()
        .endsWith("other_fields")
        .allMatch(name -> name.matches("[a-z][a-z0-9_]{1,62}"));
    assertThat(columns).extracting(Column::description).allMatch(text -> text.endsWith("."));
  }

  @ParameterizedTest
  @MethodSource("scopedTables")
  void oneQueryForEachParentGivesTheWholeTable(String name) throws Exception {
    Table table = Scans.table(name);
    String parents = table.scope() == Table.TableScope.AD_ACCOUNT ? "ad_accounts" : "organizations";
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Map<String, Object> parent : all(parents)) {
      String query = "SELECT * FROM " + name + " WHERE " + table.scopeColumn() + " = ?";
      rows.addAll(sql.records(query, parent.get("id")));
    }

    List<Map<String, Object>> whole = all(name);
    // Each query asks Snap at its own time.
    Stream.concat(rows.stream(), whole.stream()).forEach(row -> row.remove("estimated_at"));

    assertThat(rows).containsExactlyInAnyOrderElementsOf(whole);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "campaigns",
        "ad_squads",
        "ads",
        "creatives",
        "media",
        "interaction_zones",
        "lead_generation_forms",
        "members",
        "billing_centers",
        "product_catalogs",
        "product_sets",
        "product_feeds"
      })
  void rowFetchedByIdIsTheListedOne(String table) throws Exception {
    List<Map<String, Object>> listed = all(table);
    Map<String, Object> row =
        listed.stream()
            .filter(any -> Objects.equals(any.get("deleted"), true))
            .findFirst()
            .orElse(listed.get(listed.size() - 1));

    assertThat(sql.records("SELECT * FROM " + table + " WHERE id = ?", row.get("id")))
        .containsExactly(row);
    try (Simulator simulator = Simulator.start(world);
        Scans scans = new Scans(simulator.settings(), world.now())) {
      assertThat(scans.rows(table, where("id", row.get("id").toString())))
          .as("rows read")
          .hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ads", "product_sets", "targeting_postal_codes"})
  void tinyPagesGiveTheSameRows(String table) throws Exception {
    try (Sql paged = new Sql(world, COUNTRIES + ";PageSize=3")) {
      assertThat(paged.records("SELECT * FROM " + table))
          .containsExactlyInAnyOrderElementsOf(all(table));
    }
  }

  @Test
  void interestsForRestrictedAdsComeToo() throws Exception {
    assertThat(
            sql.records(
                "SELECT id FROM targeting_interests_scls WHERE country_code = 'us' AND is_hec"))
        .extracting("id")
        .containsExactly("SLC_HEC_1", "SLC_HEC_2", "SLC_HEC_3");
  }

  @Test
  void sixTablesAreSelectedByDefault() {
    assertThat(EntityTables.all())
        .filteredOn(Table::selectedByDefault)
        .extracting(Table::name)
        .containsExactly(
            "organizations", "ad_accounts", "campaigns", "ad_squads", "ads", "creatives");
  }
}
