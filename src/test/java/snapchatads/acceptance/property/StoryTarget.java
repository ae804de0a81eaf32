package snapchatads.acceptance.property;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

/** Where the runs of a {@link Story} put their rows. */
interface StoryTarget extends AutoCloseable {
  /**
   * A stats row as a user finds it.
   *
   * @param recorded whether a state that was kept can know that the row has numbers
   */
  record HeldRow(Map<String, Object> cells, boolean recorded) {
    String text(String column) {
      return Objects.toString(cells.get(column), "");
    }

    long count(String metric) {
      return cells.get(metric) instanceof Number number ? number.longValue() : 0;
    }

    /** Null in totals. */
    Instant start(Choices.ChosenStream stream) {
      return stream.isSeries() ? Instant.parse(text("start_time")) : null;
    }

    boolean hasNumbers() {
      return cells.values().stream()
          .anyMatch(value -> value instanceof Number number && number.longValue() != 0);
    }
  }

  TapRun run(Tap tap, Mishap mishap, SplittableRandom random);

  List<HeldRow> rows(String stream);

  /** Whether it can lose a row only by zeros, which takes a ledger. */
  boolean needsLedger();

  @Override
  default void close() {}
}
