package snapchatads.demo.stats;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.http.PageSlice;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.SnapTimes;

/** Writes the reply to a stats request, computing one entity at a time. */
public final class StatsReply {
  private static final int MOST_ENTITIES = 200;

  private final StatsRequest request;
  private final StatsAggregator report;
  private final List<SerializedString> names;
  private final List<SerializedString> edges;

  public StatsReply(StatsRequest request) {
    this.request = request;
    report = request.report();
    names = report.metrics.stream().map(metric -> new SerializedString(metric.name())).toList();
    edges =
        report.edges.stream()
            .map(edge -> new SerializedString(SnapTimes.text(edge, report.zone)))
            .toList();
  }

  public SimReply reply() {
    Entity entity = request.entity();
    EntityKind breakdown = request.breakdown();
    JsonFields numbers =
        breakdown == null ? json -> writeNumbers(json, entity) : children(breakdown);
    JsonFields stat =
        json -> {
          writeHead(json, entity);
          writeProcessing(json);
          numbers.write(json);
        };
    String key = report.grain.envelope();
    return SimReply.items(key + "s", key, List.of(stat), JsonFields.NONE);
  }

  /** Idle, deleted and unlisted entities all take a place on a page. */
  private JsonFields children(EntityKind kind) {
    int limit = PageSlice.limit(request.call(), 1, MOST_ENTITIES, MOST_ENTITIES);
    PageSlice<Entity> page = PageSlice.of(request.call(), request.entity().list(kind), limit);
    return json -> {
      json.writeObjectFieldStart("breakdown_stats");
      json.writeArrayFieldStart(kind.singular);
      for (Entity child : page.items()) {
        json.writeStartObject();
        writeHead(json, child);
        writeNumbers(json, child);
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
      page.paging().write(json);
    };
  }

  private void writeHead(JsonGenerator json, Entity entity) throws IOException {
    json.writeStringField("id", entity.id());
    json.writeStringField("type", entity.kind().name());
    json.writeStringField("granularity", report.grain.name());
    if (report.grain == Grain.LIFETIME || request.call().has("start_time")) {
      writeTimes(json, 0, report.buckets());
    }
  }

  private void writeProcessing(JsonGenerator json) throws IOException {
    json.writeStringField("swipe_up_attribution_window", report.attribution.swipeWindow());
    json.writeStringField("view_attribution_window", report.attribution.viewWindow());
    Instant finalized = SnapTimes.finalizedUntil(request.entity().world().now(), report.zone);
    json.writeStringField("finalized_data_end_time", SnapTimes.text(finalized, report.zone));
    if (report.metrics.stream().anyMatch(metric -> metric.group().isConversion())) {
      json.writeStringField(
          "conversion_data_processed_end_time", SnapTimes.text(finalized, ZoneOffset.UTC));
    }
  }

  private void writeNumbers(JsonGenerator json, Entity entity) throws IOException {
    List<StatsAggregator.AggregateRow> rows = report.rows(entity, request.omitEmpty());
    if (!report.grain.isSeries()) {
      writeBucket(json, rows);
      return;
    }
    json.writeArrayFieldStart("timeseries");
    int next = 0;
    for (int bucket = 0; bucket < report.buckets(); bucket++) {
      int first = next;
      while (next < rows.size() && rows.get(next).bucket == bucket) {
        next++;
      }
      if (next > first || !request.omitEmpty()) {
        json.writeStartObject();
        writeTimes(json, bucket, bucket + 1);
        writeBucket(json, rows.subList(first, next));
        json.writeEndObject();
      }
    }
    json.writeEndArray();
  }

  private void writeBucket(JsonGenerator json, List<StatsAggregator.AggregateRow> rows)
      throws IOException {
    if (report.dimension.isNone()) {
      json.writeObjectFieldStart("stats");
      for (StatsAggregator.AggregateRow row : rows) {
        writeRow(json, row);
      }
      json.writeEndObject();
      return;
    }
    json.writeArrayFieldStart("dimension_stats");
    for (StatsAggregator.AggregateRow row : rows) {
      json.writeStartObject();
      writeRow(json, row);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private void writeRow(JsonGenerator json, StatsAggregator.AggregateRow row) throws IOException {
    for (int index = 0; index < names.size(); index++) {
      json.writeFieldName(names.get(index));
      json.writeObject(row.value(index));
    }
    for (int index = 0; index < row.dimensionValues.size(); index++) {
      json.writeStringField(report.dimension.keys().get(index), row.dimensionValues.get(index));
    }
  }

  private void writeTimes(JsonGenerator json, int startEdge, int endEdge) throws IOException {
    json.writeFieldName("start_time");
    json.writeString(edges.get(startEdge));
    json.writeFieldName("end_time");
    json.writeString(edges.get(endEdge));
  }
}
