package snapchatads.tap.result;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the accounts spent in the days that a run read, and how each stream compared. */
public final class SpendTally {
  private static final Logger LOG = LoggerFactory.getLogger(SpendTally.class);

  private record SpendOverDays(SyncResult.Spend spend, long days) {}

  private final Map<String, SpendOverDays> byAccount = new HashMap<>();
  private final List<SyncResult.Comparison> comparisons = new ArrayList<>();

  /** Of an account's streams, the one that read the most days gives its spend. */
  public void add(SyncResult.Spend spend, long daysRead, SyncResult.Comparison comparison) {
    byAccount.merge(
        spend.accountId(),
        new SpendOverDays(spend, daysRead),
        (old, other) -> other.days() > old.days() ? other : old);
    comparisons.add(comparison);
  }

  public void log() {
    int compared = comparisons.stream().mapToInt(SyncResult.Comparison::daysCompared).sum();
    int differing = comparisons.stream().mapToInt(each -> each.differences().size()).sum();
    if (compared > 0) {
      LOG.info(
          "Reconciled: spend equals Snap's figure for the account in {} of {} comparisons, one for"
              + " each stream, account and finalized day.",
          compared - differing,
          compared);
    }
  }

  public List<SyncResult.Comparison> comparisons() {
    return comparisons.stream()
        .sorted(
            Comparator.comparing(SyncResult.Comparison::accountId)
                .thenComparing(SyncResult.Comparison::stream))
        .toList();
  }

  public List<SyncResult.Spend> spend() {
    return byAccount.values().stream()
        .map(SpendOverDays::spend)
        .sorted(
            Comparator.comparing(SyncResult.Spend::accountName)
                .thenComparing(SyncResult.Spend::accountId))
        .toList();
  }
}
