package snapchatads.driver;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.TestSnap;

/** Runs every query of docs/sql.md on the demo's data. */
final class SqlPageTest {
  private static final LocalDate TODAY = LocalDate.parse("2026-06-17");
  private static final TestSnap SNAP = TestSnap.start(WorldPlan.demo().now(TODAY + "T18:00:00Z"));

  @AfterAll
  static void stop() {
    SNAP.close();
  }

  static List<String> queries() throws IOException {
    return Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(Path.of("docs", "sql.md")))
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("queries")
  void eachHasAnAnswer(String query) {
    assertThat(rows(query)).isNotEmpty();
  }

  @Test
  void thoseThatSplitLastWeeksSpendAddUpToIt() throws IOException {
    Map<String, BigDecimal> byCurrency =
        SNAP
            .oracle()
            .stats(EntityKind.AD_ACCOUNT)
            .daily(TODAY.minusDays(7).toString(), TODAY.minusDays(1).toString())
            .stream()
            .collect(
                toMap(
                    row -> row.entity().currency(),
                    row -> row.decimal("spend").movePointLeft(6),
                    BigDecimal::add));
    List<String> splits =
        queries().stream()
            .filter(query -> query.contains(") AS spend") && query.contains("CURRENT_DATE - 7"))
            .toList();

    assertThat(splits).hasSize(3);
    for (String query : splits) {
      Map<String, BigDecimal> found =
          rows(query).stream()
              .collect(
                  toMap(
                      row -> row.path("currency").asText(),
                      row -> row.path("spend").decimalValue().setScale(6),
                      BigDecimal::add));
      assertThat(found).as(query).isEqualTo(byCurrency);
    }
  }

  private static List<JsonNode> rows(String query) {
    String dated = query.replace("CURRENT_DATE", "DATE '" + TODAY + "'");
    TapRun run = Tap.on(SNAP).run("query", "--format", "jsonl", dated).succeeded();
    return run.stdout().lines().map(TapRun::parse).toList();
  }
}
