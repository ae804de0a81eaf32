package snapchatads.tables.stats.parse;

import static com.fasterxml.jackson.core.JsonToken.START_ARRAY;
import static com.fasterxml.jackson.core.JsonToken.START_OBJECT;
import static snapchatads.tables.stats.parse.StatsJson.expect;
import static snapchatads.tables.stats.parse.StatsJson.name;
import static snapchatads.tables.stats.parse.StatsJson.nextField;
import static snapchatads.tables.stats.parse.StatsJson.nextObject;
import static snapchatads.tables.stats.parse.StatsJson.senseless;
import static snapchatads.tables.stats.parse.StatsJson.skip;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.api.request.ItemErrors;
import snapchatads.api.request.ItemReader;
import snapchatads.calendar.Granularity;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.stats.model.AccountCalendar;
import snapchatads.tables.stats.model.BucketTime;
import snapchatads.tables.stats.model.StatsQuery;

/**
 * Walks the entities and buckets of a stats reply, in each of its shapes, into a page. An entity
 * may lack numbers, since Snap may leave out what is empty. Numbers that it has are never passed
 * over.
 */
public final class StatsParser implements ItemReader {
  // Each stays in the heap until the reply ends.
  private static final int MOST_NAMES = 50_000;

  private final StatsQuery query;
  private final StatsPage page;
  private final MetricReader metrics;
  private final BucketTimes times;
  private final boolean split;
  private final Set<String> ids = new LinkedHashSet<>();
  private final Map<List<String>, Integer> dimensionNumbers = new LinkedHashMap<>();
  private final BitSet dimensionsInBucket = new BitSet();
  private final Map<BucketTime, BitSet> dimensionsInEntity = new HashMap<>();
  private @Nullable String nextLink;

  public StatsParser(StatsQuery query, ReadCache snapshot) {
    this.query = query;
    this.page = new StatsPage(query, snapshot);
    this.metrics = new MetricReader(query.report());
    this.times = new BucketTimes(query, AccountCalendar.of(snapshot, query));
    this.split = query.report().dimension() != null;
  }

  public StatsPage finish() {
    page.finish(ids, dimensionNumbers.keySet());
    return page;
  }

  @Override
  public void discard() {
    page.discard();
  }

  @Override
  public @Nullable String read(JsonParser parser) throws IOException, SnapException {
    readEntity(parser, true);
    return nextLink;
  }

  private void readEntity(JsonParser parser, boolean isParent) throws IOException, SnapException {
    boolean hasRows = !isParent || !query.isBrokenDown();
    String id = null;
    boolean answered = false;
    boolean passedOver = false;
    for (String key = nextField(parser); key != null; key = nextField(parser)) {
      switch (key) {
        case "id" -> id = name(parser, key);
        case "granularity" -> checkGranularity(parser.getText(), hasRows);
        case "finalized_data_end_time" ->
            page.finalUntil(times.parse(parser.getText()).toInstant());
        case "paging" -> readPaging(parser);
        case "breakdown_stats" -> {
          readBreakdown(parser, !hasRows);
          answered |= !hasRows;
        }
        case "timeseries", "stats", "dimension_stats" -> {
          if (hasRows && readNumbers(parser, key)) {
            answered = true;
          } else {
            passedOver |= skip(parser);
          }
        }
        default -> ItemErrors.check(key, parser);
      }
      parser.skipChildren();
    }
    if (passedOver && !answered) {
      throw hasRows ? otherShape() : ignoredBreakdown();
    }
    if (isParent) {
      id = checkParent(id, answered);
    }
    if (hasRows) {
      endEntity(id);
    }
  }

  private String checkParent(@Nullable String id, boolean answered) throws SnapException {
    String asked = query.parent().id();
    if (id == null && !answered) {
      throw senseless("an item with neither an id nor numbers");
    }
    if (id != null && !id.equalsIgnoreCase(asked)) {
      throw senseless("the numbers of " + id + " in place of " + asked);
    }
    return asked;
  }

  private void checkGranularity(String written, boolean hasRows) throws SnapException {
    Granularity asked = query.report().granularity();
    if (hasRows && query.isTimeseries() && !written.equalsIgnoreCase(asked.name())) {
      throw senseless("the granularity " + written + " in place of " + asked);
    }
  }

  private void endEntity(@Nullable String id) throws SnapException {
    if (id == null || id.isEmpty()) {
      throw senseless("an entity with no id");
    }
    if (!ids.add(id)) {
      throw senseless("twice the entity " + id);
    }
    checkCount(ids.size(), "entities");
    dimensionsInEntity.clear();
  }

  // Paging that cannot be read must not pass for the last page.
  private void readPaging(JsonParser parser) throws IOException, SnapException {
    expect(parser, START_OBJECT);
    for (String key = nextField(parser); key != null; key = nextField(parser)) {
      if (key.equals("next_link") && !parser.getText().isBlank()) {
        expect(parser, JsonToken.VALUE_STRING);
        if (nextLink != null && !nextLink.equals(parser.getText())) {
          throw senseless("two different next_links");
        }
        nextLink = parser.getText();
      }
      parser.skipChildren();
    }
  }

  private void readBreakdown(JsonParser parser, boolean asked) throws IOException, SnapException {
    expect(parser, START_OBJECT);
    for (String key = nextField(parser); key != null; key = nextField(parser)) {
      ItemErrors.check(key, parser);
      expect(parser, START_ARRAY);
      while (nextObject(parser)) {
        if (!asked || !key.equalsIgnoreCase(query.report().level().breakdown())) {
          throw senseless("a breakdown by " + key + " that was not asked for");
        }
        readEntity(parser, false);
      }
    }
  }

  /** Returns false, having read nothing, if these are not the numbers that were asked for. */
  private boolean readNumbers(JsonParser parser, String key) throws IOException, SnapException {
    if (key.equals("timeseries")) {
      expect(parser, START_ARRAY);
      while (nextObject(parser)) {
        readBucket(parser);
      }
    } else if (key.equals("dimension_stats") && split) {
      expect(parser, START_ARRAY);
      while (nextObject(parser)) {
        readRow(parser);
        endBucket(times.startingAt(metrics.startTime()));
      }
    } else if (key.equals("stats") && split) {
      // Snap splits nothing under 30 impressions, and so may have only the total.
      parser.skipChildren();
    } else if (key.equals("stats") && !query.isTimeseries()) {
      readRow(parser);
      endBucket(times.startingAt(null));
    } else {
      return false;
    }
    return true;
  }

  private void readBucket(JsonParser parser) throws IOException, SnapException {
    String start = null;
    boolean passedOver = false;
    for (String key = nextField(parser); key != null; key = nextField(parser)) {
      if (key.equals("start_time")) {
        start = parser.getText();
      } else if (key.equals("end_time")) {
        times.noteEnd(parser);
      } else if (key.equals("stats") && !split) {
        readRow(parser);
      } else if (key.equals("dimension_stats") && split) {
        expect(parser, START_ARRAY);
        while (nextObject(parser)) {
          readRow(parser);
        }
      } else if (key.equals("dimension_stats")) {
        passedOver = skip(parser);
      } else {
        ItemErrors.check(key, parser);
      }
      parser.skipChildren();
    }
    if (!dimensionsInBucket.isEmpty()) {
      endBucket(times.startingAt(start));
    } else if (passedOver) {
      throw otherShape();
    }
  }

  private void readRow(JsonParser parser) throws IOException, SnapException {
    expect(parser, START_OBJECT);
    metrics.read(parser);
    List<String> dimension = metrics.dimension();
    int number = dimensionNumbers.computeIfAbsent(dimension, unused -> dimensionNumbers.size());
    checkCount(dimensionNumbers.size(), "dimension values");
    if (dimensionsInBucket.get(number)) {
      throw senseless("two rows of one entity and time for " + dimension);
    }
    dimensionsInBucket.set(number);
    page.addRow(number, metrics.values());
  }

  private void endBucket(@Nullable BucketTime start) throws SnapException {
    if (start != null) {
      BitSet earlier = dimensionsInEntity.computeIfAbsent(start, unused -> new BitSet());
      if (earlier.intersects(dimensionsInBucket)) {
        throw senseless(
            "two rows of one entity for " + Objects.requireNonNullElse(start.hour(), start.day()));
      }
      earlier.or(dimensionsInBucket);
    }
    dimensionsInBucket.clear();
    page.endBucket(ids.size(), start);
  }

  private SnapException ignoredBreakdown() {
    return new SnapException(
        SnapException.ErrorKind.REFUSED,
        "Snap ignored the breakdown by " + query.report().level().breakdown());
  }

  private static SnapException otherShape() {
    return senseless("numbers in another shape than was asked for");
  }

  private static void checkCount(int count, String what) throws SnapException {
    if (count > MOST_NAMES) {
      throw new SnapException(
          SnapException.ErrorKind.TOO_LARGE,
          "Snap's reply is past a limit: more than " + MOST_NAMES + " " + what);
    }
  }
}
