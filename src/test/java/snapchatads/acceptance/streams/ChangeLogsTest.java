package snapchatads.acceptance.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.http.Call;
import snapchatads.demo.samples.AuditLog;
import snapchatads.demo.samples.EntityFields;
import snapchatads.demo.samples.Template;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Sql;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.UpsertTarget;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

final class ChangeLogsTest {
  private static final String STREAM = "change_logs";
  private static final Predicate<Call> LOGS = Calls.list("external_changelogs");

  @AutoClose
  private final TestSnap snap = TestSnap.start(World.empty().setNow("2026-03-10T12:00:00Z"));

  private final Entity squad = snap.account("a").campaign("c").adSquad("s");
  private final Entity first = squad.ad("ad1");
  private final Entity second = squad.ad("ad2");
  private final Tap tap = Tap.on(snap).select(STREAM);
  private final UpsertTarget target = new UpsertTarget();
  private JsonNode state = TapRun.parse("{}");

  private void edit(Entity entity, String budget) {
    AuditLog.edit(entity, snap.world().now(), "daily_budget_micro", "1", budget);
  }

  private void nextDay() {
    snap.world().setNow(snap.world().now().plus(Duration.ofDays(1)));
    snap.clearRequests();
  }

  private TapRun night() {
    nextDay();
    TapRun run = tap.state(state).sync();
    target.load(run);
    state = run.lastState();
    return run;
  }

  private List<String> asked() {
    return snap.requests(LOGS).stream()
        .map(each -> each.call().segments().get(1))
        .distinct()
        .toList();
  }

  private List<String> expectedEntries() {
    return Stream.of(EntityKind.values())
        .filter(EntityKind::hasChangelog)
        .flatMap(kind -> snap.world().all(kind).stream())
        .flatMap(entity -> AuditLog.of(entity).stream())
        .map(entry -> EntityFields.tree(entry).get("id").asText())
        .toList();
  }

  private void assertTargetHasEveryEntry() {
    assertThat(target.rows(STREAM))
        .map(row -> row.get("id").asText())
        .containsExactlyInAnyOrderElementsOf(expectedEntries());
  }

  private static Predicate<Call> logOf(Entity entity) {
    return LOGS.and(call -> call.segments().get(1).equals(entity.id()));
  }

  @Test
  void eachChangedFieldIsARowWithItsValuesDecoded() {
    String records =
        """
        {status: {before_value: '"ACTIVE"', after_value: '"PAUSED"'},
         daily_budget_micro: {before_value: '9007199254740993', after_value: '5.50'},
         end_time: {before_value: 'null', after_value: '1773144000000'},
         bid: {after_value: 'auto bid'},
         name: {before_value: '"caf\\\\u00e9 \\\\"1\\\\""', after_value: '7 days'},
         targeting: {before_value: '{"geos": [1.10]}'}}
        """;
    AuditLog.log(squad, Instant.parse("2026-03-09T08:30:00Z"), new Template(records).fields());

    List<Map<String, Object>> rows = new ArrayList<>(night().succeeded().records(STREAM));
    rows.removeIf(row -> !row.get("entity_id").equals("s"));

    assertThat(rows)
        .extracting("action", "field", "before_value", "after_value")
        .containsExactly(
            tuple("UPDATED", "status", "ACTIVE", "PAUSED"),
            tuple("UPDATED", "daily_budget_micro", "9007199254740993", "5.50"),
            tuple("UPDATED", "end_time", null, "2026-03-10T12:00:00Z"),
            tuple("UPDATED", "bid", null, "auto bid"),
            tuple("UPDATED", "name", "café \"1\"", "7 days"),
            tuple("UPDATED", "targeting", "{\"geos\":[1.10]}", null),
            tuple("CREATED", "*", null, null));
    assertThat(rows.get(0))
        .containsEntry("ad_account_id", "a")
        .containsEntry("entity_type", "AD_SQUAD")
        .containsEntry("event_at", "2026-03-09T08:30:00Z")
        .containsEntry("email", "buying@agency.example")
        .containsEntry("other_fields", null);
  }

  @Test
  void laterNightsAskOnlyForWhatChangedOrWasDeleted() {
    Entity template = snap.account("a").child(EntityKind.DYNAMIC_TEMPLATE, "t");
    night().succeeded();
    assertThat(asked()).hasSize(7);
    night().succeeded();
    assertThat(asked()).isEmpty();

    edit(squad, "2");
    edit(template, "2");
    second.delete();
    snap.account("a").campaign("new");
    night().succeeded();

    assertThat(asked()).containsExactlyInAnyOrder("s", "t", "ad2", "new");
    assertTargetHasEveryEntry();
    night().succeeded();
    assertThat(asked()).isEmpty();
  }

  @Test
  void anEditDuringARunComesWithTheNext() {
    edit(first, "2");
    snap.when(logOf(first)).once(Fault.edit(reply -> edit(first, "3")));
    night().succeeded();
    assertThat(target.rows(STREAM)).hasSize(expectedEntries().size() - 1);

    night().succeeded();

    assertTargetHasEveryEntry();
  }

  @Test
  void aLogThatMayLagBehindAFreshEditIsReadAgain() {
    first.editedAt(snap.world().now().plus(Duration.ofHours(24)).minusSeconds(60));
    night().succeeded();
    night().succeeded();

    assertThat(asked()).containsExactly("ad1");
  }

  @Test
  void anEntityThatOneListLackedIsNotLost() {
    night().succeeded();
    edit(first, "2");
    snap.when(Calls.list("ads")).always(Fault.edit(reply -> reply.withArray("ads").remove(0)));
    nextDay();
    edit(second, "2");
    night().succeeded();
    assertThat(asked()).containsExactly("ad2");
    snap.heal();

    night().succeeded();

    assertTargetHasEveryEntry();
  }

  @ParameterizedTest
  @CsvSource({"500, 3", "403, 0", "404, 0"})
  void aFailedEntityStaysDueAndHoldsUpNoOther(int status, int exitCode) {
    snap.when(logOf(squad)).always(Fault.status(status));
    assertThat(night().exited(exitCode).stderr()).contains("(s)", String.valueOf(status));
    assertThat(target.rows(STREAM)).hasSize(expectedEntries().size() - 1);
    night().exited(exitCode);
    night().exited(exitCode);
    snap.heal();

    night().succeeded();

    assertThat(asked()).contains("s").doesNotContain("c", "ad1", "ad2");
    assertTargetHasEveryEntry();
  }

  @Test
  void anEmptyLogIsBelievedTheSecondTime() {
    snap.when(logOf(first)).always(Fault.edit(reply -> reply.putArray("changelogs")));
    night().succeeded();
    night().succeeded();
    assertThat(asked()).containsExactly("ad1");

    night().succeeded();

    assertThat(asked()).isEmpty();
  }

  @Test
  void anAccountWithoutARoleIsSkipped() {
    snap.account("shut").ad("hidden");
    snap.forbid("shut");

    assertThat(night().succeeded().warnings())
        .singleElement()
        .asString()
        .startsWith("Cannot read change_logs for account")
        .contains("shut", "403");
  }

  @Test
  void refusedTemplatesCostOnlyTheirOwnLogs() {
    snap.when(Calls.list("dynamic_templates")).always(Fault.status(403));

    assertThat(night().succeeded().warnings())
        .singleElement()
        .asString()
        .contains("dynamic_templates");

    assertTargetHasEveryEntry();
  }

  @Test
  void aLargeAccountIsReadInStepsAndALongLogInPages() {
    IntStream.range(0, 520).forEach(i -> snap.account("a").campaign("c" + i));
    IntStream.range(0, 60).forEach(i -> edit(first, "" + i));

    target.load(tap.set("page_size", 50).sync().succeeded());

    assertTargetHasEveryEntry();
    assertThat(snap.requests(LOGS)).hasSize(527);
  }

  @Test
  void newColumnsAndFullTableReadEveryLogAgain() {
    state =
        Tap.on(snap)
            .catalog(Catalogs.selecting(List.of(STREAM), List.of("action")))
            .sync()
            .succeeded()
            .lastState();
    night().succeeded();
    assertThat(asked()).hasSize(6);

    TapRun full =
        Tap.on(snap)
            .catalog(Catalogs.of("{'stream': 'change_logs', 'replication_method': 'FULL_TABLE'}"))
            .set("activate_version", true)
            .state(state)
            .sync()
            .succeeded();

    assertThat(full.records(STREAM)).hasSize(6);
    // A target would hold back the rows of a version that is never activated.
    assertThat(full.messages()).noneMatch(message -> message.has("version"));
  }

  @Test
  void aDamagedBookmarkIsRefused() {
    night();
    state.withObject("/bookmarks/change_logs/a").put("entity_versions", "abcd");

    assertThat(tap.state(state).sync().exited(2).stderr()).contains("damaged");
  }

  @Test
  void checkEstimatesOnlyTheLogsThatAreDue() {
    IntStream.range(0, 100).forEach(i -> snap.account("a").campaign("c" + i));
    assertThat(tap.run("check").succeeded().stdout()).contains("about 113 requests");
    assertThat(asked()).hasSizeLessThan(50);
    night();
    assertThat(snap.requests()).hasSize(113);
    edit(first, "2");

    assertThat(tap.state(state).run("check").succeeded().stdout()).contains("about 8 requests");
  }

  @Test
  void aConditionOnTheEntitySavesRequests() throws SQLException {
    snap.account("b").ad("other");
    edit(squad, "2");
    try (Sql sql = new Sql(snap, "")) {
      assertThat(sql.column("SELECT action FROM change_logs WHERE entity_id = 's'"))
          .containsExactly("UPDATED", "CREATED");
      assertThat(asked()).containsExactly("s");
      assertThat(snap.requests(snap.underAccount("b"))).isEmpty();

      snap.clearRequests();
      assertThat(sql.column("SELECT entity_id FROM change_logs WHERE entity_type = 'AD'"))
          .containsExactlyInAnyOrder("ad1", "ad2", "other");
      assertThat(asked()).hasSize(3);

      snap.clearRequests();
      assertThat(
              sql.column(
                  "SELECT after_value FROM change_logs WHERE entity_id IN (SELECT id FROM ad_squads WHERE updated_at > DATE '2026-03-01')"))
          .containsExactly("2", null);
      assertThat(asked()).containsExactly("s");
    }
  }

  @Test
  void aQueryFailsRatherThanLeaveOutALog() throws SQLException {
    snap.when(logOf(first)).always(Fault.status(500));
    try (Sql sql = new Sql(snap, "")) {
      assertThatThrownBy(() -> sql.number("SELECT count(*) FROM change_logs"))
          .hasMessageContaining("ad1");
    }
  }
}
