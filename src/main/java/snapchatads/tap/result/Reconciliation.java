package snapchatads.tap.result;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.result.SyncResult.Comparison;
import snapchatads.tap.result.SyncResult.Difference;
import snapchatads.tap.result.SyncResult.Spend;

/** Holds each lower level's spend against the account's own, from the rows that were sent. */
public final class Reconciliation {
  private static final Logger LOG = LoggerFactory.getLogger(Reconciliation.class);
  private static final String ACCOUNT_STREAMS = "ad_account_stats_";

  private final RunLog notices;
  private final List<Comparison> comparisons = new ArrayList<>();
  private final List<Spend> spend = new ArrayList<>();

  Reconciliation(RunLog notices) {
    this.notices = notices;
  }

  private final Map<StreamParent, Map<String, DailySpend>> accounts = new LinkedHashMap<>();

  public synchronized void add(StreamParent account, String stream, DailySpend read) {
    accounts.computeIfAbsent(account, unused -> new TreeMap<>()).put(stream, read);
  }

  private void compareAll(StreamParent account, Map<String, DailySpend> byStream) {
    Map.Entry<String, DailySpend> top = byStream.entrySet().iterator().next();
    long total = top.getValue().micros().values().stream().reduce(0L, Math::addExact);
    spend.add(new Spend(account.id(), account.name(), account.currency(), amount(total)));
    if (top.getKey().startsWith(ACCOUNT_STREAMS)) {
      byStream.forEach(
          (stream, own) -> {
            if (!stream.startsWith(ACCOUNT_STREAMS)) {
              compare(account, top.getValue(), stream, own);
            }
          });
    }
  }

  private void compare(StreamParent account, DailySpend reference, String stream, DailySpend own) {
    Set<LocalDate> dates = new TreeSet<>(reference.micros().keySet());
    dates.addAll(own.micros().keySet());
    dates.removeIf(date -> !reference.isSettled(date) || !own.isSettled(date));
    List<Difference> differences = new ArrayList<>();
    for (LocalDate date : dates) {
      long expected = reference.micros().getOrDefault(date, 0L);
      long found = own.micros().getOrDefault(date, 0L);
      if (expected != found) {
        differences.add(new Difference(date, amount(expected), amount(found)));
      }
    }
    comparisons.add(new Comparison(stream, account.id(), dates.size(), differences));
    if (!differences.isEmpty()) {
      notices.warn(
          stream,
          account.id(),
          "The spend in %s differs from Snap's figure for %s, in %s: %s."
              .formatted(
                  stream,
                  account,
                  account.currency(),
                  differences.stream()
                      .map(Reconciliation::describe)
                      .collect(Collectors.joining(", "))));
    }
  }

  private static String describe(Difference day) {
    BigDecimal excess = day.streamSpend().subtract(day.accountSpend()).stripTrailingZeros();
    return day.date() + " by " + (excess.signum() > 0 ? "+" : "") + excess.toPlainString();
  }

  private static BigDecimal amount(long micros) {
    return BigDecimal.valueOf(micros, 6);
  }

  public synchronized void log() {
    accounts.forEach(this::compareAll);
    int compared = comparisons.stream().mapToInt(Comparison::daysCompared).sum();
    int differing = comparisons.stream().mapToInt(each -> each.differences().size()).sum();
    if (compared > 0) {
      LOG.info(
          "Reconciled: spend equals Snap's figure for the account in {} of {} comparisons, one for"
              + " each stream, account and finalized day.",
          compared - differing,
          compared);
    } else if (!comparisons.isEmpty()) {
      LOG.info("Not reconciled: this run read no finalized day with rows in full.");
    }
  }

  public synchronized List<Comparison> comparisons() {
    return comparisons.stream().sorted(Comparator.comparing(Comparison::accountId)).toList();
  }

  public synchronized List<Spend> spend() {
    return spend.stream().sorted(Comparator.comparing(Spend::accountName)).toList();
  }
}
