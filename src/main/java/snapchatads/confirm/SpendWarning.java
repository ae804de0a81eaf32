package snapchatads.confirm;

import java.sql.SQLWarning;
import java.util.List;

/** Says that a window's rows do not add up to the account's own spend, in any way of asking. */
public final class SpendWarning extends SQLWarning {
  private static final long serialVersionUID = 1;
  private static final int MOST_DAYS_NAMED = 31;

  private final List<SpendDifference> differences;

  public SpendWarning(
      String stream, String account, String currency, List<SpendDifference> differences) {
    super(describe(stream, account, currency, differences), "01S10");
    this.differences = List.copyOf(differences);
  }

  /** The days that are not confirmed, and the finalized ones that differ within the tolerance. */
  public List<SpendDifference> differences() {
    return differences;
  }

  public static String describe(
      String stream, String account, String currency, List<SpendDifference> differences) {
    List<String> days = differences.stream().limit(MOST_DAYS_NAMED).map(String::valueOf).toList();
    int more = differences.size() - days.size();
    return "The spend in %s differs from Snap's figure for %s, in %s: %s%s."
        .formatted(
            stream,
            account,
            currency,
            String.join(", ", days),
            more == 0 ? "" : ", and on " + more + " more days");
  }
}
