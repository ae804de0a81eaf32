package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static snapchatads.acceptance.faults.Scene.AD_STATS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import snapchatads.testkit.Sql;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;

/** U+0000 and half an emoji, which targets refuse, become U+FFFD in every output. */
class BrokenNamesTest {
  private static final String SENT = "\"a\\u0000b \\ud83d\\ude00 \\ud83d\"";
  private static final String KEPT = "a\uFFFDb \uD83D\uDE00 \uFFFD";

  @AutoClose private final Scene scene = new Scene("a", "b");

  @BeforeEach
  void breakTheNames() {
    scene.snap.account("a").setJson("name", SENT);
    scene.snap.account("b").setJson("name", SENT);
    scene.snap.account("a").campaign("a-c0").setJson("name", SENT);
    scene.snap.account("a").campaign("a-c1").setJson("name", SENT);
  }

  @Test
  void inRecordsMessagesAndTheSummary() {
    scene.snap.forbid("b");

    TapRun run = scene.tap().select("campaigns", AD_STATS).sync().succeeded();

    assertThat(run.records("campaigns")).extracting("name").containsOnly(KEPT);
    assertThat(run.records(AD_STATS)).extracting("campaign_name").containsOnly(KEPT);
    assertThat(run.warnings()).singleElement().asString().contains(KEPT);
    assertThat(run.summary().at("/warnings/0/message").asText()).contains(KEPT);
  }

  @Test
  void inTheValuesOfADimension() {
    Consumer<ObjectNode> breakTheMakes =
        reply ->
            reply.findParents("make").stream()
                .filter(row -> row.get("make").asText().equals("Apple"))
                .forEach(row -> ((ObjectNode) row).put("make", "App\0le"));
    scene.snap.when(Calls.stats()).always(Fault.edit(breakTheMakes));
    String report =
        "{\"name\":\"makes\",\"level\":\"ad\",\"granularity\":\"DAY\",\"dimension\":\"make\"}";

    TapRun run = scene.tap().set("reports", report).select("makes").sync().succeeded();

    assertThat(run.records("makes")).extracting("make").contains("App\uFFFDle");
  }

  @Test
  void inSqlAndInsideJsonColumns() throws SQLException {
    scene
        .snap
        .account("a")
        .setJson("delivery_status", "[" + SENT + "]")
        .setJson("novelty", "{\"key\\u0000\":" + SENT + "}");

    try (Sql sql = new Sql(scene.snap, "")) {
      List<Object> row =
          sql.rows("SELECT name, delivery_status, other_fields FROM ad_accounts WHERE id = 'a'")
              .get(0);

      assertThat(row.get(0)).isEqualTo(KEPT);
      assertThat(TapRun.parse((String) row.get(1)).get(0).asText()).isEqualTo(KEPT);
      assertThat(TapRun.parse((String) row.get(2)).at("/novelty/key\uFFFD").asText())
          .isEqualTo(KEPT);
    }
  }
}
