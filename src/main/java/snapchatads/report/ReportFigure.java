package snapchatads.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A report's figures, by Ads Manager's formulas. A ratio is of sums, and null for a zero divisor.
 */
public enum ReportFigure {
  SPEND("Spend", "%,.2f", 0),
  IMPRESSIONS("Impressions", "%,.0f", 1),
  SWIPES("Swipes", "%,.0f", 1),
  CPM("CPM", "%,.2f", -1),
  SWIPE_RATE_PERCENT("Swipe rate", "%,.2f%%", 1),
  PURCHASES("Purchases", "%,.0f", 1),
  COST_PER_PURCHASE("Cost per purchase", "%,.2f", -1),
  ROAS("ROAS", "%,.2f", 1);

  public final String label;

  /** The sign of a change for the better; 0 if neither way is. */
  public final int better;

  private final String format;

  ReportFigure(String label, String format, int better) {
    this.label = label;
    this.format = format;
    this.better = better;
  }

  public boolean isMoney() {
    return this == SPEND || this == CPM || this == COST_PER_PURCHASE;
  }

  public @Nullable BigDecimal of(MetricSums sums) {
    return switch (this) {
      case SPEND -> sums.spend();
      case IMPRESSIONS -> sums.impressions();
      case SWIPES -> sums.swipes();
      case CPM -> ratio(1000, sums.spend(), sums.impressions());
      case SWIPE_RATE_PERCENT -> ratio(100, sums.swipes(), sums.impressions());
      case PURCHASES -> sums.purchases();
      case COST_PER_PURCHASE -> ratio(1, sums.spend(), sums.purchases());
      case ROAS -> ratio(1, sums.purchaseValue(), sums.spend());
    };
  }

  /** In percent of the period before. */
  public @Nullable BigDecimal change(ReportLine line) {
    BigDecimal now = of(line.current());
    BigDecimal before = of(line.previous());
    return now == null || before == null ? null : ratio(100, now.subtract(before), before);
  }

  /** Empty if there is no value. */
  public String text(MetricSums sums) {
    BigDecimal value = of(sums);
    return value == null ? "" : String.format(Locale.ROOT, format, value);
  }

  /** With a sign unless it rounds to zero. Empty if there is no change to tell. */
  public String changeText(ReportLine line) {
    BigDecimal change = change(line);
    if (change == null) {
      return "";
    }
    BigDecimal rounded = change.setScale(1, RoundingMode.HALF_UP);
    return rounded.signum() == 0 ? "0.0%" : String.format(Locale.ROOT, "%+,.1f%%", rounded);
  }

  private static @Nullable BigDecimal ratio(
      int factor, @Nullable BigDecimal dividend, @Nullable BigDecimal divisor) {
    return dividend == null || divisor == null || divisor.signum() == 0
        ? null
        : dividend.multiply(BigDecimal.valueOf(factor)).divide(divisor, MathContext.DECIMAL128);
  }
}
