package snapchatads.demo.leads;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.OutputStreamWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.stats.RequestWindow;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;

/** Starts a report, tells of it, and serves its file. A report is ready when it is first polled. */
public final class LeadReports {
  public static final String PATH = "leads_report";

  /** At Snap this is on another host. It takes no token. */
  public static final String FILE_PATH = "/async-report/native_lead.csv";

  private static final Duration KEPT = Duration.ofDays(30);
  private static final Duration LIFE_OF_LINK = Duration.ofDays(2);
  private static final String RUN_ID = "report_run_id";
  private static final Pattern RUN = Pattern.compile("ASYNC_STATS:(\\d{1,12}):(\\d{1,12}):(.+)");

  private LeadReports() {}

  public static SimReply start(Call call, Entity account) {
    call.allowOnly(List.of("async_format", "start_time", "end_time"));
    call.choice("async_format", "csv");
    Instant start = RequestWindow.instant(call, "start_time", account.zone());
    Instant end = RequestWindow.instant(call, "end_time", account.zone());
    if (start.isBefore(account.world().now().minus(KEPT))) {
      throw Refusal.badRequest("start_time cannot be more than 30 days in the past");
    } else if (!end.isAfter(start)) {
      throw Refusal.badRequest("end_time must be after start_time");
    }
    String id =
        "ASYNC_STATS:" + start.getEpochSecond() + ":" + end.getEpochSecond() + ":" + account.id();
    return report(id, JsonFields.of("async_status", "STARTED"));
  }

  public static SimReply status(Call call, Entity account) {
    call.allowOnly(List.of(RUN_ID));
    if (!run(call).group(3).equals(account.id())) {
      throw Refusal.notFound(call);
    }
    String id = call.parameter(RUN_ID);
    String expires = String.valueOf(account.world().now().plus(LIFE_OF_LINK).getEpochSecond());
    String query = Call.encode(new TreeMap<>(Map.of(RUN_ID, id, "expires", expires)));
    return report(
        id,
        JsonFields.of("async_status", "COMPLETED")
            .and("result", call.origin() + FILE_PATH + "?" + query));
  }

  public static SimReply file(Call call, World world) {
    Matcher run = run(call);
    Entity account =
        world.find(EntityKind.AD_ACCOUNT, run.group(3)).orElseThrow(() -> Refusal.notFound(call));
    String expires = call.parameter("expires");
    if (!expires.matches("\\d{1,12}") || world.now().isAfter(instant(expires))) {
      return SimReply.text(403, "text/plain", "This link has expired.");
    }
    Instant end = Collections.min(List.of(instant(run.group(2)), world.now()));
    return new SimReply(
        200,
        Map.of("Content-Type", "text/csv"),
        out -> {
          CsvWriter csv = CsvWriter.builder().build(new OutputStreamWriter(out, UTF_8));
          csv.writeRecord(InventedLeads.HEADERS);
          InventedLeads.between(account, instant(run.group(1)), end).forEach(csv::writeRecord);
          csv.flush();
        });
  }

  private static Matcher run(Call call) {
    Matcher run = RUN.matcher(call.parameter(RUN_ID));
    if (!run.matches()) {
      throw Refusal.invalid(RUN_ID, call.parameter(RUN_ID));
    }
    return run;
  }

  private static Instant instant(String seconds) {
    return Instant.ofEpochSecond(Long.parseLong(seconds));
  }

  private static SimReply report(String id, JsonFields fields) {
    return SimReply.items(
        "async_stats_reports",
        "async_stats_report",
        List.of(JsonFields.of(RUN_ID, id).and(fields)),
        JsonFields.NONE);
  }
}
