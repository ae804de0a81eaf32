package snapchatads.cli.output;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import snapchatads.confirm.SpendDifference;
import snapchatads.json.Json;
import snapchatads.tap.result.SyncResult;
import snapchatads.tap.result.SyncResult.Comparison;
import snapchatads.tap.result.SyncResult.Notice;
import snapchatads.tap.result.SyncResult.Spend;
import snapchatads.tap.result.SyncResult.Tally;

/** What a sync did, for a program. */
public final class SummaryJson {
  private SummaryJson() {}

  public static String of(SummaryText summary, UnaryOperator<String> mask) {
    SyncResult outcome = summary.outcome();
    ObjectNode json = Json.object();
    json.put("status", outcome.status().name().toLowerCase(Locale.ROOT));
    json.put("rows", summary.rows());
    json.put("requests", outcome.requests());
    json.put("seconds", BigDecimal.valueOf(summary.elapsed().toMillis(), 3));
    addStreams(json.putObject("streams"), summary);
    addSpend(json.putArray("spend"), outcome.spend());
    addComparisons(json.putArray("reconciliation"), outcome.reconciliation());
    addNotices(json.putArray("warnings"), outcome.warnings(), mask);
    addNotices(json.putArray("failures"), outcome.failures(), mask);
    return Json.pretty(json) + "\n";
  }

  private static void addStreams(ObjectNode streams, SummaryText summary) {
    for (Tally total : summary.streams()) {
      put(streams.putObject(total.stream()), total).putObject("parents");
    }
    for (Tally tally : summary.outcome().tallies()) {
      if (tally.parentId() != null) {
        ObjectNode parents =
            streams.withObjectProperty(tally.stream()).withObjectProperty("parents");
        put(parents.putObject(tally.parentId()), tally);
      }
    }
  }

  private static ObjectNode put(ObjectNode json, Tally tally) {
    return json.put("rows", tally.rows()).put("requests", tally.requests());
  }

  private static void addSpend(ArrayNode json, List<Spend> accounts) {
    for (Spend spend : accounts) {
      json.addObject()
          .put("ad_account_id", spend.accountId())
          .put("name", spend.accountName())
          .put("currency", spend.currency())
          .put("amount", spend.amount());
    }
  }

  private static void addComparisons(ArrayNode json, List<Comparison> comparisons) {
    for (Comparison comparison : comparisons) {
      ArrayNode differences =
          json.addObject()
              .put("stream", comparison.stream())
              .put("ad_account_id", comparison.accountId())
              .put("days_compared", comparison.daysCompared())
              .putArray("differences");
      for (SpendDifference difference : comparison.differences()) {
        differences
            .addObject()
            .put("date", difference.date().toString())
            .put("account_spend", SpendDifference.amount(difference.accountSpend()))
            .put("stream_spend", SpendDifference.amount(difference.streamSpend()));
      }
    }
  }

  private static void addNotices(ArrayNode json, List<Notice> notices, UnaryOperator<String> mask) {
    for (Notice notice : notices) {
      json.addObject()
          .put("stream", notice.stream())
          .put("parent_id", notice.parentId())
          .put("message", mask.apply(notice.message()));
    }
  }
}
