package snapchatads.acceptance.leads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static snapchatads.acceptance.leads.LeadScene.FILE;
import static snapchatads.acceptance.leads.LeadScene.POLL;
import static snapchatads.acceptance.leads.LeadScene.START;
import static snapchatads.acceptance.leads.LeadScene.file;
import static snapchatads.acceptance.leads.LeadScene.report;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.http.Call;
import snapchatads.demo.leads.InventedLeads;
import snapchatads.demo.leads.LeadReports;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** The export's requests, its file, and what goes wrong with either. */
final class LeadExportTest {
  private static final String HEAD = "Date,Ad Id,Email Address,Custom Field 1,Preferred Status\n";
  private static final String LINE =
      "2026-06-01 00:00:00,d,private@example.com,\"{A:true, B:true}\",Preferred\n";

  @AutoClose private final LeadScene scene = new LeadScene();
  private final TestSnap snap = scene.snap;
  private final Tap tap = scene.tap;

  @Test
  void everyCellIsSnapsAndEqualLeadsStayApart() {
    List<Map<String, Object>> rows = tap.sync().succeeded().records("leads");

    scene.assertLeadsSince("2026-05-12", rows);
    assertThat(rows.get(2).get("email_address")).isEqualTo(rows.get(3).get("email_address"));
    List<List<String>> lines =
        InventedLeads.between(
                snap.account("a"), Instant.parse("2026-05-12T07:00:00Z"), snap.world().now())
            .toList();
    for (int i = 0; i < rows.size(); i++) {
      for (int place = 1; place < InventedLeads.HEADERS.size(); place++) {
        String column =
            InventedLeads.HEADERS
                .get(place)
                .toLowerCase(Locale.ROOT)
                .replace(' ', '_')
                .replace("_set_", "_squad_");
        String cell = lines.get(i).get(place).replace("05/04/1990", "1990-05-04");
        assertThat(rows.get(i)).containsEntry(column, cell.isEmpty() ? null : cell);
      }
    }
    assertThat(rows)
        .extracting("consent_1", "consent_1_given", "other_fields")
        .containsOnly(
            tuple("Send me offers:true", true, null), tuple("Send me offers:false", false, null));
  }

  @Test
  void sqlCountsAsManyAsTheStatsDo() {
    String sql =
        "SELECT count(*) AS n, min(date) AS first FROM leads WHERE ad_id = 'd' AND date < DATE '2026-06-01'";

    assertThat(Tap.on(snap).run("query", "--format", "csv", sql).succeeded().stdout().lines())
        .containsExactly("n,first", "80,2026-05-12");
  }

  @Test
  void theDatesInTheSettingsAreEdges() {
    assertThat(tap.startDate("3 Jun 2026").endDate("4 Jun 2026").sync().records("leads"))
        .extracting("date")
        .hasSize(8)
        .containsOnly("2026-06-03", "2026-06-04");
    snap.clearRequests();
    assertThat(tap.endDate("2026-04-01").sync().succeeded().records("leads")).isEmpty();
    assertThat(snap.requests(START)).isEmpty();
  }

  @Test
  void nobodyGetsLeadsWithoutNamingThem() {
    Tap plain = Tap.on(snap).startDate("today");

    assertThat(Catalogs.streams(plain.discover())).doesNotContain("leads");
    assertThat(plain.set("select", "lead*").sync().succeeded().streams())
        .containsExactly("lead_generation_forms");
    assertThat(snap.requests(START)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "2026-06-11T05:59:00Z, 2026-05-12",
    "2026-06-11T06:59:59Z, 2026-05-13",
    "2026-06-11T07:00:00Z, 2026-05-13"
  })
  void theStartIsNeverOlderThanSnapAllows(String now, String firstDay) {
    snap.world().setNow(now);

    scene.assertLeadsSince(firstDay, tap.sync().succeeded().records("leads"));
    assertThat(snap.requests(START)).hasSize(1);
  }

  @Test
  void aDayThatExpiresDuringALongRunCostsOnlyThatDay() {
    Clock started = Clock.fixed(Instant.parse("2026-06-11T05:00:00Z"), ZoneOffset.UTC);
    snap.world().setNow("2026-06-11T08:00:00Z");

    TapRun run = tap.clock(started).sync().succeeded();

    assertThat(snap.requests(START))
        .extracting(TestSnap.LoggedRequest::status)
        .containsExactly(400, 200);
    assertThat(run.records("leads").get(0)).containsEntry("date", "2026-05-13");
    assertThat(run.warnings()).singleElement().asString().contains("2026-05-12");
  }

  @Test
  void aSlowReportAndPassingFaultsChangeNothing() {
    snap.gzip().when(START).once(Fault.status(503));
    snap.when(POLL).once(report("result", ""));
    snap.when(POLL).times(3, report("async_status", "RUNNING"));
    List.of(
            Fault.status(503),
            Fault.status(404),
            Fault.brokenTransfer(),
            file(HEAD + "2026-06-01,d,priv"))
        .forEach(fault -> snap.when(FILE).once(fault));

    scene.assertLeadsSince("2026-05-12", tap.sync().succeeded().records("leads"));
    assertThat(snap.requests(POLL)).hasSize(5);
  }

  @Test
  void pollingEndsWithTheTimeout() {
    snap.when(POLL).always(report("async_status", "RUNNING"));

    assertThat(tap.set("request_timeout", 2).sync().exited(1).stderr())
        .contains("not ready after 2 s");
    assertThat(snap.requests(POLL)).hasSizeBetween(1, 20);
  }

  @Test
  void theFilesHostGetsNoTokenAfterARedirectEither() {
    try (TestSnap other = TestSnap.start(snap.world())) {
      tap.sync().succeeded();
      String link = snap.requests(FILE).get(0).call().url();
      snap.when(FILE).always(Fault.redirect(link.replace(snap.origin(), other.origin())));

      TapRun run = tap.options("--verbose").sync().succeeded();

      scene.assertLeadsSince("2026-05-12", run.records("leads"));
      assertThat(Stream.concat(snap.requests(FILE).stream(), other.requests(Calls.any()).stream()))
          .hasSize(3)
          .allMatch(request -> request.call().header("Authorization").isEmpty());
      assertThat(run.stderr() + run.summary() + run.lastState())
          .doesNotContain("example.com", "expires=");
    }
  }

  static Stream<Arguments> lastingFaults() {
    return Stream.of(
        Arguments.of(POLL, report("async_status", "FAILED"), "could not make"),
        Arguments.of(POLL, Fault.status(404), "did not finish"),
        Arguments.of(POLL, report("result", "file:///private.csv"), "no plain https"),
        Arguments.of(POLL, report("result", "http://localhost/private.csv"), "no plain https"),
        Arguments.of(POLL, report("result", "https://a b/private"), "not a URL"),
        Arguments.of(
            FILE,
            Fault.reply(403, "application/json", "{\"message\": \"private\"}"),
            "answered 403"),
        Arguments.of(FILE, Fault.redirect(LeadReports.FILE_PATH), "more than 5 times"),
        Arguments.of(FILE, file(LINE), "no header"),
        Arguments.of(FILE, file(HEAD + LINE + "2026-06-01,d,private@exa"), "cut off"),
        Arguments.of(FILE, file(HEAD + LINE + "2026-06-01,d,,\"private\n"), "cut off"),
        Arguments.of(FILE, file(HEAD + "2026-06-01,d," + "private".repeat(50_000)), "not CSV"),
        Arguments.of(
            FILE,
            file("Date,Ad Account Id,Ad Id,First Name\n2026-06-01,b,d,private\n"),
            "another account"));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("lastingFaults")
  void aFaultFailsOnlyTheLeadsAndShowsNone(Predicate<Call> calls, Fault fault, String cause) {
    snap.when(calls).always(fault);

    TapRun run = tap.select("ads").options("--verbose").sync().exited(3);

    assertThat(run.errors()).singleElement().asString().contains("leads", cause);
    assertThat(run.records("leads")).isEmpty();
    assertThat(run.records("ads")).hasSize(1);
    assertThat(run.stderr() + run.summary()).doesNotContain("private");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\uFEFFDate,Ad Id,Email Address,Custom Field 1\r\n2026-06-01 00:00:00,d,private@example.com,\"{A:true, B:true}\"",
        "Leads\n\n custom_field_1 ,AD ID,email address,date,New\n\"{B:true,A:true}\",d, private@example.com ,2026-06-01T00:00:00Z,x\n,,,,\n",
        HEAD + "2026-06-01,d,private@example.com,\"{A:true, B:true}\"\n"
      })
  void aLeadKeepsItsKeyHoweverTheFileIsWritten(String text) {
    snap.when(FILE).once(file(HEAD + LINE));
    snap.when(FILE).once(file(text));
    Object id = tap.sync().records("leads").get(0).get("id");

    assertThat(tap.sync().succeeded().records("leads"))
        .extracting("id", "date", "email_address")
        .containsExactly(tuple(id, "2026-06-01", "private@example.com"));
  }

  @Test
  void storedKeysStayTrue() {
    snap.when(FILE).once(file(HEAD + LINE));

    assertThat(tap.sync().records("leads"))
        .extracting("id")
        .containsExactly("eed4e7f4-9c47-370c-82cd-8d7077e0865b-1");
  }

  @Test
  void cellsThatFitNoColumnAreKept() {
    snap.when(FILE).once(file("Date,Ad Id,Birthday,Shoe\nsoon,d,31/31/1990,44,private\n"));

    TapRun run = tap.sync().succeeded();

    assertThat(run.records("leads"))
        .extracting("date", "other_fields")
        .containsExactly(
            tuple(
                null,
                "{\"Date\":\"soon\",\"Birthday\":\"31/31/1990\",\"Shoe\":\"44\",\"column 5\":\"private\"}"));
    assertThat(run.warnings())
        .singleElement()
        .asString()
        .contains("more cells")
        .doesNotContain("private");
  }

  @Test
  void anAccountWithoutTheRoleIsAWarning() {
    snap.account("b");
    snap.when(START.and(snap.underAccount("b"))).always(Fault.status(403));

    assertThat(tap.sync().succeeded().warnings()).singleElement().asString().contains("403");
  }
}
