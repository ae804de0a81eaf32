package snapchatads.destination.singer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.RowGrid;
import snapchatads.destination.RowKey;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.TimeSpan;

/** Writes a slice of stats, and then zeros over the rows that were sent before and are gone. */
final class ZeroingWriter implements SliceWriter {
  private final RecordWriter records;
  private final RowGrid grid;
  private final SentRows ledger;
  private final RowKeyBitmap written;
  private final RowKeyBitmap zeroed;
  private boolean finished;

  ZeroingWriter(RecordWriter records, RowGrid grid, SentRows ledger) {
    this.records = records;
    this.grid = grid;
    this.ledger = ledger;
    this.written = newSet(0);
    this.zeroed = newSet(0);
  }

  @Override
  public void write(@Nullable Object[] row) {
    written.add(grid.keyOf(row));
    records.write(row);
  }

  @Override
  public void finish(List<TimeSpan> replaced) {
    if (!replaced.isEmpty()) {
      Map<Long, Boolean> verdicts = new HashMap<>();
      Predicate<RowKey> mayGo =
          key ->
              verdicts.computeIfAbsent(
                  key.bucket(),
                  bucket -> replaced.stream().anyMatch(span -> span.contains(grid.start(bucket))));
      // The ledger's lock must not be held while the source is asked for a bucket's start.
      RowKeyBitmap missing = newSet(0);
      Consumer<RowKey> held =
          key -> {
            if (!written.contains(key)) {
              missing.add(key);
            }
          };
      ledger.forEachNear(grid.shape(), written, held);
      grid.findUnrecorded(held);
      missing.forEach(
          key -> {
            if (mayGo.test(key)) {
              zeroed.add(key);
              records.write(grid.zeroRow(key));
            }
          });
      if (grid.hasFormerKeys()) {
        zeroFormerKeys(mayGo);
      }
    }
    records.finish(replaced);
    finished = true;
  }

  /** A former bucket overlaps the present one of its number, or one beside that. */
  private void zeroFormerKeys(Predicate<RowKey> mayGo) {
    RowKeyBitmap former = newSet(1);
    Consumer<RowKey> present =
        key -> {
          for (int step = -1; step <= 1 && mayGo.test(key); step++) {
            former.add(new RowKey(key.id(), key.dimension(), key.bucket() + step));
          }
        };
    written.forEach(present);
    zeroed.forEach(present);
    ledger.claimFormer(former);
    former.forEach(key -> Optional.ofNullable(grid.formerZeroRow(key)).ifPresent(records::write));
  }

  private RowKeyBitmap newSet(int margin) {
    return new RowKeyBitmap(grid.firstBucket() - margin, grid.endBucket() + margin);
  }

  /** The target has the rows of a slice that broke off too, and Snap may yet withdraw them. */
  @Override
  public void close() {
    ledger.record(grid.shape(), written, finished ? zeroed : new RowKeyBitmap(0, 0));
    records.close();
  }
}
