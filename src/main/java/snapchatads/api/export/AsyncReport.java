package snapchatads.api.export;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import snapchatads.api.SnapApi;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.api.http.Address;
import snapchatads.api.http.HttpCall;
import snapchatads.api.http.HttpReply;
import snapchatads.api.http.QueryString;
import snapchatads.api.request.BareObject;
import snapchatads.api.request.Request.Purpose;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/** A report that Snap writes into a file: a POST starts it, and GETs of the same path follow it. */
public record AsyncReport(SnapApi api, Config config, Purpose purpose) {
  private static final BareObject REPORT =
      new BareObject("async_stats_reports/0/async_stats_report");
  private static final String RUN_ID = "report_run_id";
  private static final int REQUEST_INTERVALS_TO_FIRST_POLL = 5;
  private static final long MOST_MILLIS_BETWEEN_POLLS = 15_000;

  /**
   * The link to the file, within {@code request_timeout}. Only Snap's refusal of the start keeps
   * its kind, since a later one does not mean that the user lacks a role.
   */
  public String link(Address start) throws SnapException, InterruptedException {
    // A second start only makes a second file.
    JsonNode report = api.send(purpose, new HttpCall<>("POST", start, null, AsyncReport::read));
    Address poll =
        new Address(start.path(), QueryString.EMPTY).with(RUN_ID, report.path(RUN_ID).asText());
    Duration timeout = config.get(Settings.REQUEST_TIMEOUT);
    long end = System.nanoTime() + timeout.toNanos();
    double pause =
        REQUEST_INTERVALS_TO_FIRST_POLL * 1000 / config.get(Settings.REQUESTS_PER_SECOND);
    for (; !has(report, "COMPLETED"); pause *= 2) {
      long left = TimeUnit.NANOSECONDS.toMillis(end - System.nanoTime());
      if (has(report, "FAILED|ERROR")) {
        throw new SnapException(
            ErrorKind.FAILED, "Snap could not make its report. Try again later.");
      } else if (left <= 0) {
        throw new SnapException(
            ErrorKind.FAILED,
            "Snap's report was not ready after %d s. Try again, or raise request_timeout."
                .formatted(timeout.toSeconds()));
      }
      Thread.sleep(Math.min((long) pause, Math.min(left, MOST_MILLIS_BETWEEN_POLLS)));
      try {
        report = api.send(purpose, HttpCall.get(poll, AsyncReport::read));
      } catch (SnapException e) {
        throw e.endsRun()
            ? e
            : new SnapException(
                ErrorKind.FAILED, "Snap began a report, but did not finish it. " + e.getMessage());
      }
    }
    return report.path("result").asText();
  }

  private static JsonNode read(HttpReply reply) throws IOException, FailedAttempt {
    JsonNode report = REPORT.read(reply);
    String needed = has(report, "COMPLETED") ? "result" : RUN_ID;
    if (report.path(needed).asText("").isBlank()) {
      throw FailureClassifier.ofContent("has a report without " + needed, reply.fields());
    }
    return report;
  }

  private static boolean has(JsonNode report, String status) {
    return report.path("async_status").asText().matches("(?i)" + status);
  }
}
