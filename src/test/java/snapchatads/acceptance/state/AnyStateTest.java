package snapchatads.acceptance.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import snapchatads.singer.State;
import snapchatads.support.InputException;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

/** Any state gives a value or a clear error. */
class AnyStateTest extends SyncFixture {
  private static final List<String> KEYS =
      List.of(
          "type",
          "value",
          "completed",
          "singer_state",
          "format",
          "bookmarks",
          "column_sets",
          "columns",
          DAILY,
          "a1",
          "first_day",
          "last_day",
          "first_open_day",
          "first_touched_day",
          "last_touched_day",
          "mixed_attribution",
          "attribution",
          "sent");
  private static final List<String> VALUES =
      List.of(
          "null",
          "true",
          "0",
          "-1",
          "1e400",
          "9999999999999",
          "[]",
          "[null]",
          "{}",
          "\"\"",
          "\"STATE\"",
          "\"%s\"",
          "\"2026-06-01\"",
          "\"2026-13-01\"",
          "\"1970-01-01\"",
          "\"9999-12-31\"",
          "\"+999999999-12-31\"",
          "\"AAAA\"");

  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void anyJsonIsAStateOrIsRefused() {
    int accepted = 0;
    for (int i = 0; i < 20_000; i++) {
      JsonNode json = anyJson(4);
      JsonNode written;
      try {
        written = State.parse(json).toJson();
      } catch (InputException e) {
        assertThat(e).hasMessageContaining("state");
        continue;
      }
      assertThat(written.get("bookmarks").isObject()).as("%s", json).isTrue();
      accepted++;
    }
    assertThat(accepted).isBetween(1_000, 19_000);
  }

  @Test
  void stateWithAnyValueAnywhereSyncsOrIsRefusedInOneLine() {
    ad.spends("2026-06-10", 2);
    Tap small =
        tap.startDate("2026-06-01")
            .catalog(Catalogs.selecting(List.of(DAILY), List.of("date", "spend")));
    JsonNode good = small.sync().succeeded().lastState();
    List<Integer> exitCodes = new ArrayList<>();
    for (int i = 0; i < 120; i++) {
      ObjectNode state = good.deepCopy();
      ObjectNode holder =
          state.withObject(
              pick(
                  List.of(
                      "",
                      "/bookmarks",
                      "/bookmarks/ad_stats_daily",
                      "/bookmarks/ad_stats_daily/a1",
                      "/bookmarks/ad_stats_daily/a1")));
      holder.set(pick(KEYS), anyJson(1));

      TapRun run = small.state(state).run();

      exitCodes.add(run.exitCode());
      if (run.exitCode() == 0) {
        assertThat(spend(run)).as("%s", state).containsExactly("d1 2026-06-10 2");
      } else {
        assertThat(run.exited(2).errors())
            .as("%s", state)
            .singleElement()
            .asString()
            .contains("state");
      }
    }
    assertThat(exitCodes).contains(0, 2);
  }

  @Test
  void ledgerThatIsCutOffOrHasAChangedByteIsRefused() {
    ad.delivers("2026-06-01", "2026-06-10");
    Tap small =
        tap.startDate("2026-06-01").catalog(Catalogs.selecting(List.of(DAILY), List.of("spend")));
    ObjectNode state = (ObjectNode) small.sync().succeeded().lastState();
    ObjectNode bookmark = state.withObject("/bookmarks/ad_stats_daily/a1");
    byte[] good = Base64.getDecoder().decode(bookmark.get("ledger").asText());
    for (int place = 1; place < good.length; place++) {
      byte[] changed = good.clone();
      changed[place] = (byte) ~changed[place];
      for (byte[] bad : List.of(changed, Arrays.copyOf(good, place))) {
        bookmark.put("ledger", Base64.getEncoder().encodeToString(bad));

        assertThat(small.state(state).run().exited(2).errors())
            .singleElement()
            .asString()
            .contains(DAILY, "a1", "damaged");
      }
    }
  }

  private JsonNode anyJson(int depth) {
    if (depth == 0 || random.nextInt(3) == 0 || (depth == 1 && random.nextBoolean())) {
      return TapRun.parse(pick(VALUES));
    }
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    for (int count = random.nextInt(4); count > 0; count--) {
      object.set(pick(KEYS), anyJson(depth - 1));
    }
    return object;
  }

  private <T> T pick(List<T> options) {
    return options.get(random.nextInt(options.size()));
  }
}
