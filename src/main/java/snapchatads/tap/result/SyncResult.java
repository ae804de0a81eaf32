package snapchatads.tap.result;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.confirm.SpendDifference;

/** How a sync went. */
public record SyncResult(
    RunStatus status,
    List<Tally> tallies,
    List<Notice> warnings,
    List<Notice> failures,
    List<Spend> spend,
    List<Comparison> reconciliation,
    long requests) {

  public static final SyncResult NOTHING_READ =
      new SyncResult(RunStatus.COMPLETE, List.of(), List.of(), List.of(), List.of(), List.of(), 0);

  /** Failed, if there are any such problems. */
  public SyncResult with(List<String> problems) {
    List<Notice> all = new ArrayList<>(failures);
    problems.forEach(problem -> all.add(new Notice(null, null, problem, true)));
    return problems.isEmpty()
        ? this
        : new SyncResult(RunStatus.FAILED, tallies, warnings, all, spend, reconciliation, requests);
  }

  /** PARTIAL: some streams or accounts failed, and all others are whole. */
  public enum RunStatus {
    COMPLETE,
    PARTIAL,
    FAILED
  }

  /**
   * What one stream took under one account or organization.
   *
   * @param selected false for a list that was only read for the others
   */
  public record Tally(
      String stream, @Nullable String parentId, boolean selected, long rows, long requests) {}

  /**
   * A warning or a failure.
   *
   * @param doubtful whether it says that numbers are missing or in doubt
   */
  public record Notice(
      @Nullable String stream, @Nullable String parentId, String message, boolean doubtful) {}

  /** An account's spend in the days that this run read, in currency units. */
  public record Spend(String accountId, String accountName, String currency, BigDecimal amount) {}

  /** A stream's spend held against the account's own, for each finalized day. */
  public record Comparison(
      String stream, String accountId, int daysCompared, List<SpendDifference> differences) {}
}
