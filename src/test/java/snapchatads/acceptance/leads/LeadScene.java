package snapchatads.acceptance.leads;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import snapchatads.demo.http.Call;
import snapchatads.demo.leads.InventedLeads;
import snapchatads.demo.leads.LeadReports;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.World;
import snapchatads.testkit.Tap;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** An account in Los Angeles whose ad has brought four leads a day, the last two of them equal. */
final class LeadScene implements AutoCloseable {
  static final Predicate<Call> START =
      Calls.list(LeadReports.PATH).and(call -> call.method().equals("POST"));
  static final Predicate<Call> POLL = call -> call.has("report_run_id") && Calls.api().test(call);
  static final Predicate<Call> FILE = call -> call.path().equals(LeadReports.FILE_PATH);

  /** Noon in Los Angeles. The oldest whole day that Snap has is May 12. */
  final TestSnap snap = TestSnap.start(World.empty().setNow("2026-06-10T19:00:00Z"));

  final Entity ad = snap.account("a").campaign("c").adSquad("s").ad("d");
  final Tap tap = Tap.on(snap).select("leads");

  LeadScene() {
    days("2026-05-01", "2026-08-31").forEach(day -> ad.on(day).set("native_leads", 4));
  }

  static Stream<String> days(String first, String last) {
    return LocalDate.parse(first)
        .datesUntil(LocalDate.parse(last).plusDays(1))
        .map(LocalDate::toString);
  }

  static Fault file(String text) {
    return Fault.reply(200, "text/csv", text);
  }

  static Fault report(String field, String value) {
    return Fault.edit(
        body ->
            ((ObjectNode) body.at("/async_stats_reports/0/async_stats_report")).put(field, value));
  }

  /**
   * Asserts that the rows are the simulator's leads from that day's start to the last full hour.
   */
  void assertLeadsSince(String day, List<Map<String, Object>> rows) {
    Instant start = LocalDate.parse(day).atStartOfDay(ad.zone()).toInstant();
    assertThat(rows.stream().map(row -> row.get("date") + " 00:00:00 " + row.get("email_address")))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(
            InventedLeads.between(
                    snap.account("a"), start, snap.world().now().truncatedTo(ChronoUnit.HOURS))
                .map(
                    line ->
                        line.get(0)
                            + " "
                            + line.get(InventedLeads.HEADERS.indexOf("Email Address")))
                .toList());
    assertThat(rows).extracting("id").doesNotHaveDuplicates();
    assertThat(rows).allMatch(row -> row.get("removed_at") == null);
  }

  @Override
  public void close() {
    snap.close();
  }
}
