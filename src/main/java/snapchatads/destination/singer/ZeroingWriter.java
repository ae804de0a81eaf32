package snapchatads.destination.singer;

import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.RowGrid;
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
    this.written = new RowKeyBitmap(grid.firstBucket(), grid.endBucket());
    this.zeroed = new RowKeyBitmap(grid.firstBucket(), grid.endBucket());
  }

  @Override
  public void write(@Nullable Object[] row) {
    written.add(grid.keyOf(row));
    records.write(row);
  }

  @Override
  public void finish(List<TimeSpan> replaced) {
    if (!replaced.isEmpty()) {
      zeroed.addAll(ledger.between(grid.shape(), grid.firstBucket(), grid.endBucket()));
      grid.findUnrecorded(zeroed::add);
      zeroed.removeAll(written);
      zeroed.retain(
          bucket -> replaced.stream().anyMatch(span -> span.contains(grid.start(bucket))));
      zeroed.forEach(key -> records.write(grid.zeroRow(key)));
    }
    records.finish(replaced);
    finished = true;
  }

  /** The target has the rows of a slice that broke off too, and Snap may yet withdraw them. */
  @Override
  public void close() {
    ledger.record(grid.shape(), written, finished ? zeroed : new RowKeyBitmap(0, 0));
    records.close();
  }
}
