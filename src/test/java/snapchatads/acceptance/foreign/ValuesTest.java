package snapchatads.acceptance.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.acceptance.foreign.H2.column;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Random;
import java.util.TimeZone;
import org.h2.tools.SimpleResultSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.row.DataType;
import snapchatads.row.ValueText;
import snapchatads.source.schema.JdbcValues;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

class ValuesTest {
  @RegisterExtension final H2 h2 = new H2();

  private Tap tableOf(String type, String literal) throws SQLException {
    return h2.after(
        "CREATE TABLE t (id INT PRIMARY KEY, v %s); INSERT INTO t VALUES (1, %s), (2, NULL)"
            .formatted(type, literal));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          BIGINT                      | 9007199254740993                    | 9007199254740993
          TINYINT                     | -7                                  | -7
          NUMERIC(40, 20)             | 12345678901234567890.00000000000000000001 | 12345678901234567890.00000000000000000001
          REAL                        | 0.1                                 | 0.1
          DOUBLE PRECISION            | 2e23                                | 200000000000000000000000
          BOOLEAN                     | FALSE                               | false
          DATE                        | '2011-12-30'                        | "2011-12-30"
          DATE                        | '0001-01-01'                        | "0001-01-01"
          TIME(6)                     | '02:30:00.000001'                   | "02:30:00.000001"
          TIMESTAMP(9)                | '2011-09-24 03:30:00.000000001'     | "2011-09-24T03:30:00.000000001Z"
          TIMESTAMP                   | '1500-02-28 10:00:00.5'             | "1500-02-28T10:00:00.500Z"
          TIMESTAMP WITH TIME ZONE    | '2026-01-01 01:00:00+05:30'         | "2025-12-31T19:30:00Z"
          VARBINARY                   | X'00ff10'                           | "AP8Q"
          BLOB                        | X'00ff10'                           | "AP8Q"
          INTERVAL DAY                | INTERVAL '3' DAY                    | "INTERVAL '3' DAY"
          INTEGER ARRAY               | ARRAY[1, 2]                         | "[1, 2]"
          """)
  void valueIsExactInAZoneThatSkippedAnHourAndADay(String type, String literal, String json)
      throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Apia"));

    assertThat(tableOf(type, literal).run().succeeded().stdout())
        .contains("{\"ID\":1,\"V\":" + json + "}", "{\"ID\":2,\"V\":null}");
  }

  @ParameterizedTest
  @CsvSource({"DOUBLE PRECISION,NaN", "REAL,-Infinity", "DECFLOAT,Infinity", "DATE,10000-01-01"})
  void valueThatJsonCannotHoldFailsASyncAndIsTextInAQuery(String type, String text)
      throws SQLException {
    Tap tap = tableOf(type, "'" + text + "'");

    assertThat(tap.sync().exited(1).errors())
        .singleElement()
        .asString()
        .contains("Cannot read t", "column V", text);
    assertThat(tap.run("query", "--format", "jsonl", "SELECT v FROM t WHERE id = 1").stdout())
        .isEqualTo("{\"V\":\"" + text + "\"}\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          INT                | 9                       | 10                        | 11
          NUMERIC(9, 2)      | 9.5                     | 10.25                     | 10.26
          REAL               | 0.6                     | 0.7                       | 0.8
          VARCHAR_IGNORECASE | 'a'                     | 'B'                       | 'c'
          DATE               | '2020-01-31'            | '2020-02-01'              | '2020-02-02'
          TIME               | '09:00:00'              | '10:00:00'                | '11:00:00'
          TIMESTAMP          | '2020-03-08 02:30:00'   | '2020-03-08 02:30:00.5'   | '2020-03-08 02:30:01'
          TIMESTAMP WITH TIME ZONE | '2020-01-01 12:00:00+09' | '2020-01-01 04:00:00Z' | '2020-01-01 00:00:00-05'
          VARBINARY          | X'00'                   | X'f8'                     | X'ff'
          BOOLEAN            | FALSE                   | TRUE                      | TRUE
          """)
  void anyColumnMayBeTheReplicationKey(String type, String low, String middle, String high)
      throws SQLException {
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    tableOf(type, middle);
    Tap tap = h2.after("INSERT INTO t VALUES (3, " + low + ")").catalog(H2.incremental("t", "v"));
    TapRun first = tap.sync().succeeded();
    h2.after("INSERT INTO t VALUES (4, " + high + ")");

    TapRun second = tap.state(first.lastState()).sync().succeeded();

    assertThat(column(first, "t", "ID")).containsExactlyInAnyOrder(1L, 2L, 3L);
    assertThat(column(second, "t", "ID")).containsExactlyInAnyOrder(1L, 2L, 4L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INTEGER | int;Int64;INT(11) UNSIGNED;bigint unsigned zerofill;UNSIGNED BIG INT;int8;bigserial
          DECIMAL | Decimal;numeric(10, 2);float8;DOUBLE UNSIGNED;real
          BOOLEAN | BIT;bit(1);bool
          INSTANT | Datetime;datetime(6);timestamptz;timestamp(3) with time zone
          BYTES   | bytea;LONGBLOB;varbinary(16)
          TEXT    | point;interval;_int4;integer array;int4range;daterange;bit(8);tinytext;timespan;uuid
          """)
  void typesMatchByWholeName(DataType type, String names) {
    assertThat(names.split(";", -1))
        .allSatisfy(name -> assertThat(JdbcValues.typeOf(name)).isEqualTo(type));
  }

  @Test
  void driverWithoutJavaTimeGivesTheSameInstants() throws SQLException {
    Random random = new Random(4);
    for (int i = 0; i < 2000; i++) {
      long unit = new long[] {0, 1, 1000, 1_000_000}[i % 4];
      Instant instant =
          Instant.ofEpochSecond(
              random.nextLong(-9_000_000_000L, 99_000_000_000L), unit * random.nextInt(1000));

      assertThat(
              ValueText.of(
                  JdbcValues.readOrText(DataType.INSTANT, oldRow(Timestamp.from(instant)), 1)))
          .isEqualTo(instant.toString());
    }
  }

  @Test
  void looselyTypedValuesAreReadAndNeverRounded() throws SQLException {
    assertThat(JdbcValues.readOrText(DataType.INSTANT, oldRow("2026-03-08 02:30:00 +01:00"), 1))
        .isEqualTo(Instant.parse("2026-03-08T01:30:00Z"));
    assertThat(JdbcValues.readOrText(DataType.INSTANT, oldRow(1_767_225_600), 1))
        .isEqualTo(Instant.parse("2026-01-01T00:00:00Z"));
    assertThat(JdbcValues.readOrText(DataType.DATE, oldRow(1_767_225_600_000L), 1))
        .isEqualTo(LocalDate.parse("2026-01-01"));
    assertThat(JdbcValues.readOrText(DataType.INTEGER, oldRow(2.0), 1)).isEqualTo(2L);
    assertThat(JdbcValues.readOrText(DataType.INTEGER, oldRow(2.5), 1)).isEqualTo("2.5");
    assertThat(JdbcValues.readOrText(DataType.INTEGER, oldRow("18446744073709551615"), 1))
        .hasToString("18446744073709551615")
        .isInstanceOf(Number.class);
  }

  private static ResultSet oldRow(Object value) throws SQLException {
    SimpleResultSet rows =
        new SimpleResultSet() {
          @Override
          public <T> T getObject(int column, Class<T> type) throws SQLException {
            throw new SQLFeatureNotSupportedException();
          }
        };
    rows.addColumn("v", 0, 0, 0);
    rows.addRow(value);
    rows.next();
    return rows;
  }
}
