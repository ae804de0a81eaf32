package snapchatads.tables.stats;

import static com.fasterxml.jackson.core.JsonToken.END_ARRAY;
import static com.fasterxml.jackson.core.JsonToken.START_ARRAY;
import static com.fasterxml.jackson.core.JsonToken.START_OBJECT;
import static com.fasterxml.jackson.core.JsonToken.VALUE_NULL;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.api.ItemReader;
import snapchatads.api.SnapException;
import snapchatads.config.Json;
import snapchatads.tables.Snapshot;

/** Walks the entities and buckets of a stats reply, in each of its shapes, into a page. */
final class StatsParser implements ItemReader {
  private record RowKey(Instant start, List<String> dimension) {}

  private final StatsQuery query;
  private final StatsPage page;
  private final MetricReader metrics;
  private final BucketTimes times;
  private final List<List<String>> dimensionsInBucket = new ArrayList<>();
  private final Set<RowKey> keysInEntity = new HashSet<>();
  private final Set<String> ids = new HashSet<>();
  private @Nullable String nextLink;

  StatsParser(StatsQuery query, Snapshot snapshot) {
    this.query = query;
    this.page = new StatsPage(query, snapshot);
    this.metrics = new MetricReader(query.report());
    this.times = new BucketTimes(query);
  }

  StatsPage finish() {
    page.finish();
    return page;
  }

  @Override
  public void discard() {
    page.discard();
  }

  @Override
  public @Nullable String read(JsonParser parser) throws IOException, SnapException {
    readEntity(parser, !query.isBrokenDown());
    return nextLink;
  }

  private void readEntity(JsonParser parser, boolean hasRows) throws IOException, SnapException {
    String id = query.isBrokenDown() ? null : query.parent().id();
    boolean hasNumbers = false;
    boolean hasBreakdown = false;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken() == VALUE_NULL) {
        continue;
      }
      switch (key) {
        case "id" -> id = parser.getValueAsString();
        case "finalized_data_end_time" -> page.finalUntil(times.parse(parser.getText()));
        case "paging" -> nextLink = Json.read(parser).path("next_link").textValue();
        case "breakdown_stats" -> {
          hasBreakdown = true;
          readBreakdown(parser);
        }
        case "timeseries", "stats", "dimension_stats" -> {
          if (hasRows) {
            readNumbers(parser, key);
          } else {
            hasNumbers |= !Json.read(parser).isEmpty();
          }
        }
        default -> {}
      }
      parser.skipChildren();
    }
    if (hasRows) {
      if (id == null || !ids.add(id)) {
        throw MetricReader.senseless(id == null ? "numbers with no id" : "twice the entity " + id);
      }
      page.endEntity(id);
      keysInEntity.clear();
    } else if (hasNumbers && !hasBreakdown) {
      throw new SnapException(
          SnapException.Kind.REFUSED,
          "Snap ignored the breakdown by " + query.report().level().breakdown() + ".");
    }
  }

  private void readBreakdown(JsonParser parser) throws IOException, SnapException {
    expect(parser, START_OBJECT);
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken() == VALUE_NULL) {
        continue;
      }
      expect(parser, START_ARRAY);
      while (nextObject(parser)) {
        if (!query.isBrokenDown() || !key.equalsIgnoreCase(query.report().level().breakdown())) {
          throw MetricReader.senseless("a breakdown by " + key + " that was not asked for");
        }
        readEntity(parser, true);
      }
    }
  }

  private void readNumbers(JsonParser parser, String key) throws IOException, SnapException {
    if (key.equals("timeseries")) {
      expect(parser, START_ARRAY);
      while (nextObject(parser)) {
        readBucket(parser);
      }
    } else if (key.equals("dimension_stats")) {
      expect(parser, START_ARRAY);
      while (nextObject(parser)) {
        readRow(parser);
        endBucket(times.startOf(metrics.startTime()));
      }
    } else if (query.report().dimension() == null && !query.report().granularity().isSeries()) {
      readRow(parser);
      endBucket(times.startOf(null));
    }
  }

  private void readBucket(JsonParser parser) throws IOException, SnapException {
    boolean split = query.report().dimension() != null;
    String start = null;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken() == VALUE_NULL) {
        continue;
      }
      if (key.equals("start_time")) {
        start = parser.getText();
      } else if (key.equals("stats") && !split) {
        readRow(parser);
      } else if (key.equals("dimension_stats") && split) {
        expect(parser, START_ARRAY);
        while (nextObject(parser)) {
          readRow(parser);
        }
      }
      parser.skipChildren();
    }
    if (!dimensionsInBucket.isEmpty()) {
      endBucket(times.startOf(start));
    }
  }

  private void readRow(JsonParser parser) throws IOException, SnapException {
    expect(parser, START_OBJECT);
    metrics.read(parser);
    List<String> dimension = metrics.dimension();
    dimensionsInBucket.add(dimension);
    page.addRow(dimension, metrics.values());
  }

  private void endBucket(@Nullable Instant start) throws SnapException {
    for (List<String> dimension : dimensionsInBucket) {
      if (start != null && !keysInEntity.add(new RowKey(start, dimension))) {
        throw MetricReader.senseless("two rows of one entity for " + start + " " + dimension);
      }
    }
    dimensionsInBucket.clear();
    page.endBucket(start);
  }

  private static boolean nextObject(JsonParser parser) throws IOException, SnapException {
    if (parser.nextToken() == END_ARRAY) {
      return false;
    }
    expect(parser, START_OBJECT);
    return true;
  }

  private static void expect(JsonParser parser, JsonToken token) throws IOException, SnapException {
    if (parser.currentToken() != token) {
      throw MetricReader.senseless(
          parser.getText() + " at " + parser.getParsingContext().pathAsPointer());
    }
  }
}
