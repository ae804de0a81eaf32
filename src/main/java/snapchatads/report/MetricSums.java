package snapchatads.report;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The numbers that add up, in one currency. Null is unknown, and so is any sum with it. */
public record MetricSums(
    @Nullable BigDecimal spend,
    @Nullable BigDecimal impressions,
    @Nullable BigDecimal swipes,
    @Nullable BigDecimal purchases,
    @Nullable BigDecimal purchaseValue) {
  public static final MetricSums ZERO =
      new MetricSums(
          BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO);

  MetricSums plus(MetricSums other) {
    return new MetricSums(
        sum(spend, other.spend),
        sum(impressions, other.impressions),
        sum(swipes, other.swipes),
        sum(purchases, other.purchases),
        sum(purchaseValue, other.purchaseValue));
  }

  /** Zeros, but unknown where these are. */
  MetricSums zeroed() {
    return new MetricSums(
        zero(spend), zero(impressions), zero(swipes), zero(purchases), zero(purchaseValue));
  }

  private static @Nullable BigDecimal zero(@Nullable BigDecimal known) {
    return known == null ? null : BigDecimal.ZERO;
  }

  private static @Nullable BigDecimal sum(@Nullable BigDecimal one, @Nullable BigDecimal other) {
    return one == null || other == null ? null : one.add(other);
  }
}
