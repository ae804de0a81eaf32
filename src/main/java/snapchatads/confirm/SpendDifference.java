package snapchatads.confirm;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;

/**
 * A day on which a stream's spend is not the account's own. Amounts are in millionths.
 *
 * @param date for totals, the last day that they cover
 * @param isFinal false where the two may differ for a good reason, as they do until Snap has
 *     finalized the day
 */
public record SpendDifference(LocalDate date, long accountSpend, long streamSpend, boolean isFinal)
    implements Serializable {
  private static final long ONE_HUNDREDTH = 10_000;

  /** Whether the day is confirmed even so. The tolerance is a fraction of the day's spend. */
  public boolean isWithin(double tolerance) {
    double allowed = tolerance * (double) Math.max(accountSpend, streamSpend);
    return Math.abs(streamSpend - accountSpend) <= Math.max(ONE_HUNDREDTH, allowed);
  }

  /** Millionths in currency units. */
  public static BigDecimal amount(long micros) {
    return BigDecimal.valueOf(micros, 6);
  }

  @Override
  public String toString() {
    BigDecimal excess = amount(streamSpend - accountSpend).stripTrailingZeros();
    return date + " by " + (excess.signum() > 0 ? "+" : "") + excess.toPlainString();
  }
}
