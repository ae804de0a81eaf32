package snapchatads.tables.stats.model;

import org.jspecify.annotations.Nullable;
import snapchatads.tables.ColumnType;

/**
 * A number that Snap reports.
 *
 * @param field the name by which to ask for it. The web and app shares of a conversion come with
 *     the conversion itself, so theirs differs from their name
 */
public record Metric(String name, String field, MetricKind kind, String description) {
  /** Metrics of a kind obey the same rules. */
  public enum MetricKind {
    DELIVERY,
    CONVERSION,
    SKAD_NETWORK,
    PRODUCT,
    REACH,
    /** Averages and rates. */
    RATIO,
    STORY_POSITION,
    UNKNOWN
  }

  Metric(String name, MetricKind kind, String description) {
    this(name, name, kind, description);
  }

  public boolean summable() {
    return switch (kind) {
      case DELIVERY, CONVERSION, SKAD_NETWORK, PRODUCT -> true;
      case REACH, RATIO, STORY_POSITION, UNKNOWN -> false;
    };
  }

  public ColumnType type() {
    boolean whole = summable() || (kind == MetricKind.REACH && !name.endsWith("frequency"));
    return whole ? ColumnType.INTEGER : ColumnType.DECIMAL;
  }

  boolean isSourceShare() {
    return !field.equals(name);
  }

  /** The column that gives this metric in currency units, for the two that have one. */
  public @Nullable String amountColumn() {
    return name.equals("spend") || name.equals("conversion_purchases_value")
        ? name + "_amount"
        : null;
  }
}
