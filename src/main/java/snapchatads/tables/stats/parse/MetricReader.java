package snapchatads.tables.stats.parse;

import static snapchatads.tables.stats.parse.StatsJson.name;
import static snapchatads.tables.stats.parse.StatsJson.senseless;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.InputCoercionException;
import com.fasterxml.jackson.core.io.SerializedString;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.api.request.ItemErrors;
import snapchatads.tables.ColumnType;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.ReportDefinition;

/** Reads one object of metrics and dimension values after another, with every digit kept. */
final class MetricReader {
  private static final int MOST_DIGITS = 100;
  private static final int MOST_LABELS = 100;

  /**
   * Rows have their keys in one order, and to confirm a key costs half as much as to look it up.
   */
  private static final class MetricKey {
    final SerializedString name;
    final int place;
    final boolean whole;
    MetricKey next = this;

    MetricKey(String name, int place, boolean whole) {
      this.name = new SerializedString(name);
      this.place = place;
      this.whole = whole;
    }
  }

  private final List<String> dimensionColumns;
  private final Map<String, MetricKey> keys = new HashMap<>();
  private final MetricKey start = new MetricKey("", -1, false);
  private final @Nullable Object[] values;
  private final SortedMap<String, String> labels = new TreeMap<>();
  private @Nullable String startTime;

  MetricReader(ReportDefinition report) {
    dimensionColumns = report.dimensionColumns();
    values = new Object[report.metrics().size()];
    for (Metric metric : report.metrics()) {
      keys.put(
          metric.name(),
          new MetricKey(metric.name(), keys.size(), metric.type() == ColumnType.INTEGER));
    }
  }

  /** Reads the object at whose start the parser stands. */
  void read(JsonParser parser) throws IOException, SnapException {
    Arrays.fill(values, null);
    labels.clear();
    startTime = null;
    for (MetricKey last = start; ; ) {
      MetricKey key = last.next;
      if (!parser.nextFieldName(key.name) || key.place < 0) {
        if (!parser.hasToken(JsonToken.FIELD_NAME)) {
          return;
        }
        key = keys.get(parser.currentName());
      }
      JsonToken token = parser.nextToken();
      if (key != null) {
        values[key.place] = number(parser, token, key);
        last.next = key;
        last = key;
      } else if (token != JsonToken.VALUE_NULL) {
        readOther(parser, parser.currentName());
      }
    }
  }

  private void readOther(JsonParser parser, String key) throws IOException, SnapException {
    if (key.equals("start_time")) {
      startTime = parser.getText();
    } else if (dimensionColumns.contains(key)) {
      labels.put(key, name(parser, key));
    } else {
      ItemErrors.check(key, parser);
      if (parser.hasToken(JsonToken.VALUE_STRING) && dimensionColumns.size() == 1) {
        keepAsLabel(key, parser);
      }
    }
    parser.skipChildren();
  }

  private void keepAsLabel(String key, JsonParser parser) throws IOException, SnapException {
    if (labels.size() >= MOST_LABELS) {
      throw senseless("more than " + MOST_LABELS + " texts in one row");
    }
    labels.put(key, name(parser, key));
  }

  /** The metrics of the last object. The next one overwrites them. */
  @Nullable Object[] values() {
    return values;
  }

  @Nullable String startTime() {
    return startTime;
  }

  /** A value that is missing is empty. */
  List<String> dimension() {
    if (dimensionColumns.isEmpty()) {
      return List.of();
    }
    List<String> dimension = new ArrayList<>(dimensionColumns.size());
    for (String column : dimensionColumns) {
      String value = labels.get(column);
      if (value == null && dimensionColumns.size() == 1) {
        // Snap does not document every dimension's key: what is text is the dimension.
        labels.remove("end_time");
        value = String.join("|", labels.values());
      }
      dimension.add(Objects.requireNonNullElse(value, ""));
    }
    return dimension;
  }

  private static @Nullable Object number(JsonParser parser, JsonToken token, MetricKey key)
      throws IOException, SnapException {
    if (token == JsonToken.VALUE_NUMBER_INT && key.whole) {
      try {
        return parser.getLongValue();
      } catch (InputCoercionException beyond64Bits) {
        return exactly(parser, key.name.getValue(), true);
      }
    }
    return token == JsonToken.VALUE_NULL ? null : exactly(parser, key.name.getValue(), key.whole);
  }

  private static Object exactly(JsonParser parser, String metric, boolean whole)
      throws IOException, SnapException {
    try {
      BigDecimal number =
          parser.currentToken().isNumeric()
              ? parser.getDecimalValue()
              : new BigDecimal(name(parser, metric).trim());
      if (Math.abs((long) number.scale()) > MOST_DIGITS) {
        throw new ArithmeticException();
      }
      return whole ? (Object) number.longValueExact() : number.stripTrailingZeros();
    } catch (NumberFormatException | ArithmeticException e) {
      String kind = whole ? "a whole number of 64 bits" : "a number";
      throw senseless("%s for %s, which should be %s".formatted(parser.getText(), metric, kind));
    }
  }
}
