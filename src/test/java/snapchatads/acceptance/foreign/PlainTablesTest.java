package snapchatads.acceptance.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.acceptance.foreign.H2.column;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

class PlainTablesTest {
  private static final String SHOP =
      """
      CREATE TABLE order_lines (note VARCHAR, line INT, id INT, PRIMARY KEY (id, line));
      INSERT INTO order_lines VALUES ('same', 1, 1), ('same', 2, 1), ('same', 1, 2);
      CREATE TABLE orderxlines (other INT);
      CREATE VIEW notes AS SELECT DISTINCT note FROM order_lines;
      CREATE SCHEMA sales;
      CREATE TABLE sales.order_lines AS SELECT 5 id;
      CREATE TABLE sales.leads AS SELECT 6 id;
      """;

  private static final String TUTORIAL =
      """
      CREATE TABLE Campaigns (Name VARCHAR, Id VARCHAR, Hidden INT);
      INSERT INTO Campaigns VALUES ('Spring', '007', 1), ('Summer', '008', 2);
      CREATE TABLE Unlisted (Id INT);
      CREATE TABLE sys_tablecolumns (TableName VARCHAR, ColumnName VARCHAR, DataTypeName VARCHAR);
      INSERT INTO sys_tablecolumns VALUES ('Campaigns', 'Name', 'varchar'), ('Campaigns', 'Id', 'varchar');
      """;

  @RegisterExtension final H2 h2 = new H2();

  @Test
  void dateInTheFutureHidesNoNewRow() throws SQLException {
    Tap tap =
        h2.after(
                "CREATE TABLE t (id INT PRIMARY KEY, due DATE); INSERT INTO t VALUES (1, '2999-01-01')")
            .clock(Clock.fixed(Instant.parse("2026-06-20T12:00:00Z"), ZoneOffset.UTC))
            .catalog(H2.incremental("t", "due"));
    TapRun first = tap.sync().succeeded();
    JsonNode ahead = TapRun.parse(first.lastState().toString().replace("2026-06-19", "2999-01-01"));
    h2.after("INSERT INTO t VALUES (2, '2026-06-20')");

    assertThat(H2.column(tap.state(first.lastState()).sync().succeeded(), "t", "ID")).contains(2L);
    assertThat(ahead).isNotEqualTo(first.lastState());
    assertThat(H2.column(tap.state(ahead).sync().succeeded(), "t", "ID")).contains(2L);
  }

  @Test
  void catalogsKeyIsHonouredIfTheRowsBearItOut() throws SQLException {
    Tap tap =
        h2.after(
                "CREATE TABLE t (id INT PRIMARY KEY, code TEXT); INSERT INTO t VALUES (1, 'a'), (2, 'b')")
            .catalog(Catalogs.of("{'stream': 't', 'key_properties': ['CODE']}"));

    assertThat(Catalogs.keys(tap.sync().succeeded().schema("t"))).containsExactly("CODE");
    h2.after("INSERT INTO t VALUES (3, 'a')");
    assertThat(tap.sync().exited(1).errors())
        .singleElement()
        .asString()
        .contains("CODE", "repeats");
  }

  @Test
  void characterThatNoTargetHoldsIsReplaced() throws SQLException {
    Tap tap =
        h2.after(
            "CREATE TABLE t (id INT PRIMARY KEY, name VARCHAR); INSERT INTO t VALUES (1, 'a' || CHAR(0) || CHAR(55357))");

    assertThat(H2.column(tap.sync().succeeded(), "t", "NAME")).containsExactly("a\ufffd\ufffd");
  }

  @Test
  void byDefaultTheTablesOfTheDefaultSchemaAreRead() throws SQLException {
    TapRun run = h2.after(SHOP).sync().succeeded();

    assertThat(run.streams()).containsExactlyInAnyOrder("order_lines", "orderxlines");
    assertThat(run.schema("order_lines").get("key_properties")).hasToString("[\"ID\",\"LINE\"]");
    assertThat(run.records("order_lines"))
        .hasSize(3)
        .contains(Map.of("NOTE", "same", "LINE", 2L, "ID", 1L));
  }

  @Test
  void discoveryListsViewsAndOtherSchemasAndItsCatalogRuns() throws SQLException {
    Tap tap = h2.after(SHOP);

    assertThat(tap.discover().findValuesAsText("tap_stream_id"))
        .containsExactlyInAnyOrder(
            "order_lines", "orderxlines", "notes", "sales-order_lines", "sales-leads");
    assertThat(tap.catalog(tap.discover()).sync().succeeded().streams()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource({
    "OrderLines,order_lines,3",
    "sales.order_lines,sales-order_lines,1",
    "leads,sales-leads,1",
    "Notes,notes,1"
  })
  void tableIsFoundByAnyOfItsNames(String name, String stream, int rows) throws SQLException {
    TapRun run = h2.after(SHOP).set("table", name).sync().succeeded();

    assertThat(run.streams()).containsExactly(stream);
    assertThat(run.records(stream)).hasSize(rows);
  }

  @Test
  void tablesThatDifferOnlyByCaseStayApartEvenForATargetThatFoldsCase() throws SQLException {
    Tap tap =
        h2.after(
            """
            CREATE TABLE "ads" AS SELECT 1 id; CREATE TABLE "Ads" AS SELECT 2 id; CREATE TABLE ADS AS SELECT 3 id\
            """);
    TapRun all = tap.catalog(tap.discover()).sync().succeeded();
    TapRun one = tap.set("table", "Ads").sync().succeeded();

    assertThat(all.streams()).hasSize(3).allMatch(stream -> stream.matches("ads(_[0-9a-f]+)?"));
    assertThat(all.streams().stream().flatMap(stream -> column(all, stream, "ID").stream()))
        .containsExactlyInAnyOrder(1L, 2L, 3L);
    assertThat(column(one, one.streams().get(0), "ID")).containsExactly(2L);
  }

  @Test
  void namesAndBookmarksStayText() throws SQLException {
    Tap tap =
        h2.after(
                """
                CREATE TABLE "a ""b""; --" (id INT PRIMARY KEY, "select] ?" VARCHAR);
                INSERT INTO "a ""b""; --" VALUES (1, 'a'), (2, 'z'' OR ''1''=''1')\
                """)
            .catalog(H2.incremental("a \\\"b\\\"; --", "select] ?"));

    TapRun second = tap.state(tap.sync().succeeded().lastState()).sync().succeeded();

    assertThat(column(second, "a \"b\"; --", "ID")).containsExactly(2L);
  }

  @Test
  void sysTableColumnsAloneNamesTablesAndColumns() throws SQLException {
    TapRun run = h2.after(TUTORIAL).sync().succeeded();

    assertThat(run.streams()).containsExactly("campaigns");
    assertThat(run.schema("campaigns").get("key_properties")).hasToString("[\"Name\"]");
    assertThat(run.records("campaigns"))
        .containsExactly(
            Map.of("Name", "Spring", "Id", "007"), Map.of("Name", "Summer", "Id", "008"));
  }

  @Test
  void sysTablesAndIsKeyCountWhereTheyExist() throws SQLException {
    TapRun run =
        h2.after(
                TUTORIAL
                    + """
                    INSERT INTO sys_tablecolumns VALUES ('Unlisted', 'Id', 'int');
                    ALTER TABLE sys_tablecolumns ADD IsKey VARCHAR;
                    UPDATE sys_tablecolumns SET IsKey = 'YES' WHERE ColumnName = 'Id';
                    CREATE TABLE sys_tables AS SELECT 'Campaigns' TableName\
                    """)
            .sync()
            .succeeded();

    assertThat(run.streams()).containsExactly("campaigns");
    assertThat(run.schema("campaigns").get("key_properties")).hasToString("[\"Id\"]");
  }

  @ParameterizedTest
  @CsvSource({"1.00,repeats", "NULL,is null"})
  void guessedKeyFailsByNameBeforeTheOffendingRow(String third, String fault) throws SQLException {
    TapRun run =
        h2.after(
                "CREATE TABLE sound AS SELECT 1 id; CREATE TABLE visits (visitor DECFLOAT, n INT);"
                    + ("INSERT INTO visits VALUES (1, 1), (2, 2), (" + third + ", 3), (4, 4)"))
            .sync()
            .exited(3);

    assertThat(column(run, "visits", "N")).containsExactly(1L, 2L);
    assertThat(run.errors()).singleElement().asString().contains("visits", "VISITOR", fault);
    assertThat(run.records("sound")).hasSize(1);
  }

  @Test
  void repeatIsFoundAmongMoreKeysThanTheHeapKeeps() throws SQLException {
    TapRun run =
        h2.after("CREATE VIEW many AS SELECT MOD(x, 210000) k FROM SYSTEM_RANGE(1, 210005)")
            .run()
            .exited(1);

    assertThat(run.stdout().lines().filter(line -> line.contains("RECORD")).count())
        .isEqualTo(210_000);
    assertThat(run.errors()).singleElement().asString().contains("many", "repeats");
  }

  @Test
  void newRowMayNotRepeatAGuessedKeyOfAnEarlierRun() throws SQLException {
    Tap tap =
        h2.after(
                "CREATE TABLE visits (visitor INT, n INT); INSERT INTO visits VALUES (1, 1), (2,"
                    + " 2)")
            .catalog(H2.incremental("visits", "n"));
    TapRun first = tap.sync().succeeded();
    h2.after("INSERT INTO visits VALUES (1, 3)");

    TapRun second = tap.state(first.lastState()).sync().exited(1);

    assertThat(second.records("visits")).isEmpty();
    assertThat(second.lastState()).isEqualTo(first.lastState());
  }

  @Test
  void limitMovesNoBookmarkAndTheLargestIsNoLimit() throws SQLException {
    Tap tap = h2.after(SHOP).catalog(H2.incremental("order_lines", "id"));
    TapRun run = tap.set("record_limit", 2).sync().succeeded();

    assertThat(run.records("order_lines")).hasSize(2);
    assertThat(run.lastState().get("bookmarks")).isEmpty();
    assertThat(tap.set("record_limit", Long.MAX_VALUE).sync().records("order_lines")).hasSize(3);
  }

  @Test
  void checkTriesEachTable() throws SQLException {
    h2.after(TUTORIAL).run("check").succeeded();

    List<String> errors = h2.after("DROP TABLE Campaigns").run("check").exited(1).errors();

    assertThat(errors)
        .singleElement()
        .asString()
        .startsWith("Cannot read campaigns")
        .contains("not found");
  }
}
