package snapchatads.tables.stats;

import org.jspecify.annotations.Nullable;
import snapchatads.tables.ColumnType;

/**
 * A number that Snap reports.
 *
 * @param field the name by which to ask for it. The web and app shares of a conversion come with
 *     the conversion itself, so theirs differs from their name
 */
record Metric(String name, String field, Kind kind, String description) {
  /** Metrics of a kind obey the same rules. */
  enum Kind {
    DELIVERY(true),
    CONVERSION(true),
    SKAD_NETWORK(true),
    PRODUCT(true),
    REACH(false),
    /** Averages and rates. */
    RATIO(false),
    STORY_POSITION(false),
    UNKNOWN(false);

    private final boolean summable;

    Kind(boolean summable) {
      this.summable = summable;
    }
  }

  Metric(String name, Kind kind, String description) {
    this(name, name, kind, description);
  }

  boolean summable() {
    return kind.summable;
  }

  ColumnType type() {
    boolean whole = summable() || (kind == Kind.REACH && !name.endsWith("frequency"));
    return whole ? ColumnType.INTEGER : ColumnType.DECIMAL;
  }

  boolean isSourceShare() {
    return !field.equals(name);
  }

  /** The column that gives this metric in currency units, for the two that have one. */
  @Nullable String amountColumn() {
    return name.equals("spend") || name.equals("conversion_purchases_value")
        ? name + "_amount"
        : null;
  }
}
