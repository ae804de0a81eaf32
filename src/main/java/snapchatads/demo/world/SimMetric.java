package snapchatads.demo.world;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** A name that a stats request may ask for: a counter's sum, or a figure made from two sums. */
public record SimMetric(
    String name, MetricGroup group, Formula formula, Counter top, Counter bottom) {
  /** Metrics that Snap's rules treat alike. */
  public enum MetricGroup {
    DELIVERY,
    REACH,

    PRODUCT,
    CONVERSION,
    CONVERSION_VARIANT,
    SK_AD_NETWORK;

    public boolean isConversion() {
      return this == CONVERSION || this == CONVERSION_VARIANT || this == SK_AD_NETWORK;
    }
  }

  public enum Formula {
    SUM,
    AVERAGE,
    RATIO,
    REACH,
    FREQUENCY
  }

  static SimMetric sum(MetricGroup group, Counter counter) {
    return new SimMetric(counter.name(), group, Formula.SUM, counter, counter);
  }

  /** A Long, or a BigDecimal for a fraction. */
  public Number value(long topSum, long bottomSum) {
    return switch (formula) {
      case SUM -> topSum;
      case AVERAGE -> bottomSum == 0 ? 0L : topSum / bottomSum;
      case RATIO -> ratio(topSum, bottomSum);
      case REACH -> reach(topSum);
      case FREQUENCY -> ratio(topSum, reach(topSum));
    };
  }

  /** Grows more slowly than impressions, so that a whole reaches fewer than its parts together. */
  private static long reach(long impressions) {
    return Math.round(StrictMath.pow((double) impressions, 0.95));
  }

  private static BigDecimal ratio(long top, long bottom) {
    return bottom == 0
        ? BigDecimal.valueOf(0, 1)
        : BigDecimal.valueOf(top).divide(BigDecimal.valueOf(bottom), 4, RoundingMode.HALF_UP);
  }
}
