package snapchatads.destination.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import snapchatads.destination.Destination;
import snapchatads.destination.Labels;
import snapchatads.destination.Slice;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.StreamSchema;
import snapchatads.destination.TimeSpan;
import snapchatads.json.Json;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresDatabase;
import snapchatads.testkit.postgres.PostgresServer;

/** What neither the simulator nor H2 can bring about. */
@NeedsPostgres
final class PostgresDestinationTest {
  private static final StreamColumn ID = new StreamColumn("id", DataType.TEXT, null, "");

  private final PostgresDatabase db = PostgresServer.shared().newDatabase();
  private final List<Destination> runs = new ArrayList<>();

  @AfterEach
  void end() {
    runs.forEach(run -> run.finish(Set.of()));
    db.close();
  }

  private static StreamSchema stream(String name, DataType type) {
    List<StreamColumn> columns = List.of(ID, new StreamColumn("value", type, null, ""));
    return new StreamSchema(
        name, name, "", columns, List.of(ID), null, null, null, true, false, true, false);
  }

  private Destination newRun() {
    Destination run =
        new PostgresDestination(
            new PostgresUrl(db.urlWithPassword()),
            PostgresDatabase.SCHEMA,
            Map.of(),
            false,
            Clock.systemUTC());
    runs.add(run);
    return run;
  }

  private Destination open(Map<StreamSchema, List<String>> parents) {
    Destination run = newRun();
    run.open(parents);
    return run;
  }

  /** Starts a run that has written one row for each value. */
  private Destination load(StreamSchema stream, Object... values) {
    Destination run = open(Map.of(stream, List.of("a")));
    run.prepare(stream);
    try (SliceWriter writer = run.begin(new Slice(stream, "a", null))) {
      for (int i = 0; i < values.length; i++) {
        writer.write(new Object[] {"row" + i, values[i]});
      }
      writer.finish(List.of(TimeSpan.ALL));
    }
    return run;
  }

  private void endRun() {
    runs.remove(0).finish(Set.of());
  }

  @Test
  void whatJsonbRefusesIsKeptAsText() {
    load(
        stream("t", DataType.JSON),
        "{\"a\\u0000\": [\"\\ud800\\\\u0000\\n\", 0.10000000000000000000001, null]}",
        "{bare: NaN}",
        "",
        "1 2",
        "[1e999999]",
        "[1e99999999999]",
        "[");

    assertThat(db.values("SELECT value FROM t ORDER BY id"))
        .containsExactly(
            "{\"a\uFFFD\": [\"\uFFFD\\\\u0000\\n\", 0.10000000000000000000001, null]}",
            "\"{bare: NaN}\"",
            "\"\"",
            "\"1 2\"",
            "\"[1e999999]\"",
            "\"[1e99999999999]\"",
            "\"[\"");
  }

  @Test
  void anIntegerBeyond64BitsWidensItsColumnOnce() {
    BigDecimal unsigned = new BigDecimal("18446744073709551615");
    load(stream("t", DataType.INTEGER), 1L, unsigned);
    endRun();
    db.execute("CREATE VIEW mine AS TABLE t");

    load(stream("t", DataType.INTEGER), 2L, unsigned);

    assertThat(db.values("SELECT value FROM t ORDER BY id"))
        .containsExactly(new BigDecimal(2), unsigned);
  }

  @Test
  void aNameThatARunWroteBeforeItEndedEarlyIsTakenBack() {
    StreamSchema stream = stream("t", DataType.TEXT);
    Labels first = new Labels(ID, stream.columns().subList(1, 2), Map.of("row0", List.of("First")));
    load(stream, "First").relabel(stream, "a", first);
    endRun();
    load(stream, "Second");
    endRun();

    Destination third = open(Map.of(stream, List.of("a")));
    third.prepare(stream);
    third.relabel(stream, "a", first);

    assertThat(db.values("SELECT value FROM t")).containsExactly("First");
  }

  @Test
  void aBookmarkThatIsPutBeforeTheTableIsPreparedIsSavedToo() {
    StreamSchema stream = stream("t", DataType.TEXT);
    Destination run = newRun();
    run.open(Map.of(stream, List.of("a"))).put("t", "a", Json.object().put("due", 1), List.of());

    run.prepare(stream);
    run.checkpoint();

    assertThat(db.values("SELECT bookmark FROM _tap_state")).containsExactly("{\"due\":1}");
  }

  @Test
  void claimsScaleTo500AccountsAnd75Streams() {
    open(claims(0, 500));
    open(claims(500, 1000));

    assertThatThrownBy(() -> open(claims(999, 1001))).hasMessageContaining("for account999 ");
  }

  private static Map<StreamSchema, List<String>> claims(int from, int to) {
    List<String> accounts = IntStream.range(from, to).mapToObj(i -> "account" + i).toList();
    Map<StreamSchema, List<String>> claims = new LinkedHashMap<>();
    IntStream.range(0, 75).forEach(i -> claims.put(stream("t" + i, DataType.TEXT), accounts));
    return claims;
  }
}
