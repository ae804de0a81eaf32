package snapchatads.tables.stats.parse;

import static snapchatads.tables.stats.parse.StatsJson.name;
import static snapchatads.tables.stats.parse.StatsJson.nextField;
import static snapchatads.tables.stats.parse.StatsJson.senseless;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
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

  private record MetricPlace(int place, boolean whole) {}

  private final List<String> dimensionColumns;
  private final Map<String, MetricPlace> slots = new HashMap<>();
  private final @Nullable Object[] values;
  private final SortedMap<String, String> labels = new TreeMap<>();
  private @Nullable String startTime;

  MetricReader(ReportDefinition report) {
    dimensionColumns = report.dimensionColumns();
    values = new Object[report.metrics().size()];
    for (Metric metric : report.metrics()) {
      slots.put(metric.name(), new MetricPlace(slots.size(), metric.type() == ColumnType.INTEGER));
    }
  }

  /** Reads the object at whose start the parser stands. */
  void read(JsonParser parser) throws IOException, SnapException {
    Arrays.fill(values, null);
    labels.clear();
    startTime = null;
    for (String key = nextField(parser); key != null; key = nextField(parser)) {
      JsonToken token = parser.currentToken();
      MetricPlace slot = slots.get(key);
      if (slot != null) {
        values[slot.place()] = number(parser, token, key, slot.whole());
      } else if (key.equals("start_time")) {
        startTime = parser.getText();
      } else if (dimensionColumns.contains(key)) {
        labels.put(key, name(parser, key));
      } else {
        ItemErrors.check(key, parser);
        if (token == JsonToken.VALUE_STRING && dimensionColumns.size() == 1) {
          keepAsLabel(key, parser);
        }
      }
      parser.skipChildren();
    }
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

  private static Object number(JsonParser parser, JsonToken token, String metric, boolean whole)
      throws IOException, SnapException {
    if (whole && token == JsonToken.VALUE_NUMBER_INT && parser.getTextLength() <= 18) {
      return parser.getLongValue();
    }
    try {
      BigDecimal number =
          token.isNumeric()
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
