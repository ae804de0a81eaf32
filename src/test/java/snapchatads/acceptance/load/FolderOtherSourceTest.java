package snapchatads.acceptance.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.acceptance.foreign.H2;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.load.DuckDb;
import snapchatads.testkit.load.LoadedFolder;

/** Another JDBC source, which may hold any name and any value. */
@ParameterizedClass
@ValueSource(strings = {"csv", "parquet"})
final class FolderOtherSourceTest {
  /** A value of each type, at its limits, and the nulls and empty values beside them. */
  static final String EVERY_TYPE =
      """
      CREATE TABLE t (id BIGINT PRIMARY KEY, version INT, words VARCHAR, amount NUMERIC(38, 20),
        flag BOOLEAN, born DATE, seen TIMESTAMP(6) WITH TIME ZONE, bytes VARBINARY);
      INSERT INTO t VALUES
        (1, 1, '', NULL, NULL, NULL, NULL, X''),
        (2, 1, NULL, 0, FALSE, DATE '9999-12-31', TIMESTAMP WITH TIME ZONE '1969-12-31 23:59:59.5+00', NULL),
        (10, 1, '=1+1', -0.5, NULL, NULL, NULL, X'fb00'),
        (11, 1, '''=1+1', NULL, NULL, NULL, NULL, NULL),
        (9223372036854775807, 2, '''tis', NULL, NULL, NULL, NULL, NULL),
        (-9223372036854775808, 1, U&'a,"b"\\000D\\000A\\0000 مرحبا 😀',
         -999999999999999999.00000000000000000001, TRUE, DATE '0001-01-01',
         TIMESTAMP WITH TIME ZONE '9999-12-31 23:59:59.999999+00', X'005c0aff');
      """;

  @RegisterExtension final H2 h2 = new H2();
  @AutoClose private final LoadedFolder folder;
  private final boolean csv;

  FolderOtherSourceTest(String format) {
    folder = new LoadedFolder(format);
    csv = format.equals("csv");
  }

  private List<Object> column(String name) {
    return folder.rows("t").stream().map(row -> row.get(name)).toList();
  }

  /** Asserts that the first six rows are those of {@link #EVERY_TYPE}. */
  static void assertEveryType(List<Map<String, Object>> all) {
    List<Map<String, Object>> rows =
        all.stream().filter(row -> (Long) row.get("VERSION") < 3).toList();
    assertThat(rows)
        .extracting("ID")
        .containsExactly(1L, 2L, 10L, 11L, Long.MAX_VALUE, Long.MIN_VALUE);
    assertThat(rows)
        .extracting("WORDS")
        .containsExactly("", null, "=1+1", "'=1+1", "'tis", "a,\"b\"\r\n\uFFFD مرحبا 😀");
    assertThat(rows)
        .extracting("AMOUNT")
        .containsExactly(
            null,
            BigDecimal.ZERO,
            new BigDecimal("-0.5"),
            null,
            null,
            new BigDecimal("-999999999999999999.00000000000000000001"));
    assertThat(rows).extracting("FLAG").containsExactly(null, false, null, null, null, true);
    assertThat(rows)
        .extracting("BORN")
        .containsExactly(null, LocalDate.of(9999, 12, 31), null, null, null, LocalDate.of(1, 1, 1));
    assertThat(rows)
        .extracting("SEEN")
        .containsExactly(
            null,
            Instant.parse("1969-12-31T23:59:59.5Z"),
            null,
            null,
            null,
            Instant.parse("9999-12-31T23:59:59.999999Z"));
    assertThat(rows).extracting("BYTES").containsExactly("", null, "+wA=", null, null, "AFwK/w==");
  }

  @Test
  void valuesComeBackUnchangedAndSurviveAMerge() throws SQLException {
    Tap tap = h2.after(EVERY_TYPE).catalog(H2.incremental("t", "version"));
    folder.load(tap).succeeded();
    assertEveryType(folder.rows("t"));
    h2.after(
        "DELETE FROM t; INSERT INTO t (id, version, words) VALUES (3, 3, REPEAT('\"x', 100000))");

    folder.load(tap).succeeded();

    assertEveryType(folder.rows("t"));
    assertThat(column("WORDS").get(2)).isEqualTo("\"x".repeat(100_000));
  }

  // More than one row group, with columns of unique, repeating, mostly null and only null values.
  @Test
  void manyRowsAddUpAndAreFoundByTheirValues() throws SQLException {
    long count = 70_000;
    folder
        .load(
            h2.after(
                """
                CREATE TABLE t (id BIGINT PRIMARY KEY, few INT, rare NUMERIC(9, 2), flag BOOLEAN,
                  words VARCHAR, unset DATE)
                AS SELECT X, MOD(X, 300) - 150, CASE WHEN MOD(X, 1000) = 0 THEN -0.25 END,
                  MOD(X, 3) = 0, '-' || X / 7, NULL FROM SYSTEM_RANGE(1, %d)
                """
                    .formatted(count)))
        .succeeded();

    String wrong =
        """
        few::BIGINT <> id::BIGINT % 300 - 150 OR flag::BOOLEAN <> (id::BIGINT % 3 = 0)
        OR rare::DOUBLE IS DISTINCT FROM CASE WHEN id::BIGINT % 1000 = 0 THEN -0.25 END
        OR ltrim(words, chr(39)) <> '-' || id::BIGINT // 7 OR unset IS NOT NULL""";
    assertThat(countWhere(wrong)).isZero();
    assertThat(countWhere("few IS NOT NULL AND flag IS NOT NULL AND words IS NOT NULL"))
        .isEqualTo(count);
    // A reader skips the row groups whose statistics rule a value out.
    assertThat(countWhere("id = '1' OR id = '65535' OR id = '65536' OR id = '70000'")).isEqualTo(4);
    assertThat(countWhere("few = '-150'")).isEqualTo(count / 300);
    assertThat(countWhere("rare = '-0.25'")).isEqualTo(count / 1000);
  }

  private long countWhere(String condition) {
    return (Long)
        DuckDb.query("SELECT count(*) n FROM " + folder.table("t") + " WHERE " + condition)
            .get(0)
            .get("n");
  }

  @Test
  void theFileIsWhatItsReadersExpect() throws SQLException, IOException {
    folder.load(h2.after(EVERY_TYPE)).succeeded();

    if (csv) {
      assertThat(Files.readString(folder.file("t"), UTF_8))
          .startsWith(
              """
              \uFEFFID,VERSION,WORDS,AMOUNT,FLAG,BORN,SEEN,BYTES
              1,1,"",,,,,""
              2,1,,0,false,9999-12-31,1969-12-31T23:59:59.500Z,
              10,1,'=1+1,-0.5,,,,'+wA=
              11,1,''=1+1,,,,,
              """);
    } else {
      assertThat(DuckDb.query("DESCRIBE FROM " + folder.table("t")))
          .extracting("column_type")
          .containsExactly(
              "BIGINT",
              "BIGINT",
              "VARCHAR",
              "DECIMAL(38,20)",
              "BOOLEAN",
              "DATE",
              "TIMESTAMP WITH TIME ZONE",
              "BLOB");
    }
  }

  @Test
  void whatParquetCannotHoldIsRoundedOrRefusedAsDocumented() throws SQLException {
    Tap tap =
        h2.after(
                """
                CREATE TABLE t (at TIMESTAMP(9) PRIMARY KEY, n DOUBLE);
                INSERT INTO t VALUES ('2026-01-01 00:00:00.123456789', 1.5e-18)
                """)
            .catalog(H2.incremental("t", "at"));
    folder.load(tap).succeeded();
    folder.load(tap).succeeded();
    assertThat(column("AT"))
        .containsExactly(Instant.parse("2026-01-01T00:00:00.123456" + (csv ? "789Z" : "Z")));
    assertThat(column("N")).containsExactly(new BigDecimal(csv ? "1.5e-18" : "2e-18"));
    h2.after("INSERT INTO t VALUES ('2026-01-02', 1e20)");

    TapRun run = folder.load(tap);

    assertThat(column("N")).hasSize(csv ? 2 : 1);
    if (!csv) {
      assertThat(run.exited(1).errors()).singleElement().asString().contains("N of t is too large");
    }
  }

  @Test
  void aTableMirrorsItsSourceInTheOrderOfItsKey() throws SQLException {
    folder
        .load(
            h2.after("CREATE TABLE t (id INT PRIMARY KEY) AS SELECT * FROM SYSTEM_RANGE(1, 1200)"))
        .succeeded();

    folder
        .load(h2.after("DELETE FROM t WHERE id > 1100; ALTER TABLE t ADD twice INT AS id * 2"))
        .succeeded();
    assertThat(column("TWICE")).hasSize(1100).startsWith(2L, 4L).endsWith(2200L);

    folder.load(h2.after("DELETE FROM t")).succeeded();
    assertThat(folder.file("t")).exists();
    assertThat(folder.rows("t")).isEmpty();
  }

  @Test
  void aChangedTypeOrKeyIsRefusedUntilTheFileIsDeleted() throws SQLException, IOException {
    folder
        .load(h2.after("CREATE TABLE t (id INT PRIMARY KEY, n INT NOT NULL) AS SELECT 1, 2"))
        .succeeded();

    TapRun type = folder.load(h2.after("ALTER TABLE t ALTER n SET DATA TYPE VARCHAR"));
    Tap tap = h2.after("ALTER TABLE t DROP PRIMARY KEY; ALTER TABLE t ADD PRIMARY KEY (n)");
    TapRun key = folder.load(tap);

    assertThat(type.exited(1).errors())
        .singleElement()
        .asString()
        .contains("N was integer and is now text");
    assertThat(key.exited(1).errors())
        .singleElement()
        .asString()
        .contains("key was [ID] and is now [N]");
    assertThat(column("N")).containsExactly(2L);
    Files.delete(folder.file("t"));
    folder.load(tap).succeeded();
    assertThat(column("N")).containsExactly("2");
  }

  @Test
  void aDecimalThatGainsPlacesIsNotRoundedToItsOldOnes() throws SQLException {
    folder.load(h2.after("CREATE TABLE t (id INT PRIMARY KEY, n NUMERIC(9, 2))")).succeeded();

    TapRun run =
        folder.load(
            h2.after(
                "ALTER TABLE t ALTER n SET DATA TYPE NUMERIC(9, 4); INSERT INTO t VALUES (1, 0.1234)"));

    if (csv) {
      assertThat(column("N")).containsExactly(new BigDecimal("0.1234"));
    } else {
      assertThat(run.exited(1).errors()).singleElement().asString().contains("more decimal places");
    }
  }

  @Test
  void namesStayNames() throws SQLException {
    Tap tap =
        h2.after("CREATE TABLE t (id INT PRIMARY KEY, \"a.b, \"\"c\"\"\" INT) AS SELECT 1, 2");
    List<String> names = List.of("../up", "/root", "Sales", "SALES", "nul", "売上", "é".repeat(300));
    for (String name : names) {
      JsonNode catalog = Catalogs.of("{'tap_stream_id': 't'}");
      catalog.withObject("/streams/0").put("stream", name);
      folder.load(tap.catalog(catalog)).succeeded();
    }

    assertThat(folder.fileNames())
        .filteredOn(name -> !name.startsWith("."))
        .map(name -> name.replaceFirst("\\.csv$|/all\\.parquet$", ""))
        .containsExactlyInAnyOrder(
            "___up", "_root", "Sales", "SALES_2", "nul_", "売上", "é".repeat(100));
    for (String name : names) {
      assertThat(folder.rows(name)).containsExactly(Map.of("ID", 1L, "a.b, \"c\"", 2L));
    }
  }
}
