package snapchatads.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import snapchatads.acceptance.foreign.H2;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;

/** Another JDBC source, which may hold any name and any value. */
@NeedsPostgres
final class PostgresOtherSourceTest {
  @RegisterExtension final H2 h2 = new H2();
  @AutoClose private final PostgresDatabase db = PostgresServer.shared().newDatabase();

  private TapRun load(Tap tap) {
    return tap.set("destination", db.urlWithPassword()).run("load");
  }

  @Test
  void valuesComeBackUnchangedOrAsDocumented() throws SQLException {
    Tap tap =
        h2.after(
            """
            CREATE TABLE t (id BIGINT PRIMARY KEY, words VARCHAR, amount NUMERIC(50, 20),
              flag BOOLEAN, born DATE, seen TIMESTAMP(6) WITH TIME ZONE, bytes VARBINARY);
            INSERT INTO t VALUES
              (-9223372036854775808, U&'\\\\N\\0009\\000A\\\\.\\000D"''\\0000\\D800 😀',
               123456789012345678901234567890.00000000000000000001, TRUE, DATE '0001-01-01',
               TIMESTAMP WITH TIME ZONE '9999-12-31 23:59:59.999999+00', X'005c0aff'),
              (1, '', NULL, NULL, NULL, NULL, X'')
            """);
    load(tap).succeeded();
    db.execute("UPDATE t SET \"WORDS\" = NULL, \"FLAG\" = false");
    load(tap).succeeded();

    List<Map<String, Object>> rows = db.query("TABLE t ORDER BY 1");
    assertThat(rows.get(0).values())
        .containsExactly(
            Long.MIN_VALUE,
            "\\N\t\n\\.\r\"'\uFFFD\uFFFD 😀",
            new BigDecimal("123456789012345678901234567890.00000000000000000001"),
            true,
            LocalDate.of(1, 1, 1),
            Instant.parse("9999-12-31T23:59:59.999999Z"),
            new byte[] {0, '\\', '\n', -1});
    assertThat(rows.get(1).values()).containsExactly(1L, "", null, null, null, null, new byte[0]);
  }

  @Test
  void aTableMirrorsItsSource() throws SQLException {
    load(h2.after("CREATE TABLE t (id INT PRIMARY KEY) AS SELECT * FROM SYSTEM_RANGE(1, 90000)"))
        .succeeded();

    load(h2.after("DELETE FROM t WHERE id > 80000; ALTER TABLE t ADD twice INT AS id * 2"))
        .succeeded();
    assertThat(db.number("SELECT count(*) FROM t")).isEqualTo(80_000);
    assertThat(db.number("SELECT sum(\"TWICE\") FROM t")).isEqualTo(80_000L * 80_001);

    load(h2.after("DELETE FROM t")).succeeded();
    assertThat(db.query("TABLE t")).isEmpty();
  }

  @Test
  void anIncrementalStreamAddsAndUpdates() throws SQLException {
    Tap tap =
        h2.after(
                "CREATE TABLE t (id INT PRIMARY KEY, version INT); INSERT INTO t VALUES (1, 1), (2, 2), (3, 3)")
            .catalog(H2.incremental("t", "version"));
    load(tap).succeeded();
    h2.after(
        "UPDATE t SET version = 4 WHERE id = 2; UPDATE t SET version = 0 WHERE id = 1; INSERT INTO t VALUES (4, 5)");

    load(tap).succeeded();

    assertThat(db.values("SELECT \"VERSION\" FROM t ORDER BY \"ID\""))
        .containsExactly(1L, 4L, 3L, 5L);
  }

  @Test
  void namesStayNames() throws SQLException {
    String longName = "a".repeat(70);
    Tap tap =
        h2.after(
            """
            CREATE TABLE t (id INT PRIMARY KEY, "select" INT, "xmin" INT, %s1 INT, %1$s2 INT);
            INSERT INTO t VALUES (1, 2, 3, 4, 5);
            COMMENT ON TABLE t IS 'It''s \\ ?; {fn x}'
            """
                .formatted(longName));
    String odd = "Odd ?\"'; DROP TABLE %s --";
    for (String name : List.of(odd, "é".repeat(40) + 1, "é".repeat(40) + 2)) {
      var catalog = Catalogs.of("{'tap_stream_id': 't'}");
      catalog.withObject("/streams/0").put("stream", name);
      load(tap.catalog(catalog)).succeeded();
      load(tap.catalog(catalog)).succeeded();
    }

    List<Object> tables =
        db.values(
            "SELECT tablename FROM pg_tables WHERE schemaname = 'snapchat_ads' AND tablename !~ '^_tap'");
    assertThat(tables)
        .hasSize(3)
        .contains(odd)
        .filteredOn(name -> !name.equals(odd))
        .allMatch(name -> name.toString().matches("é{27}_[0-9a-f]{8}"));
    for (Object table : tables) {
      Map<String, Object> row =
          db.query("TABLE \"" + table.toString().replace("\"", "\"\"") + '"').get(0);
      assertThat(row.values()).containsExactly(1L, 2L, 3L, 4L, 5L);
      assertThat(String.join(" ", row.keySet())).matches("ID select xmin_\\w{8}( A{54}_\\w{8}){2}");
    }
    assertThat(db.values("SELECT description FROM pg_description")).contains("It's \\ ?; {fn x}");
  }
}
