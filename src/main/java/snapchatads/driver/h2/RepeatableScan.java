package snapchatads.driver.h2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.h2.command.query.AllColumnsForPlan;
import org.h2.engine.SessionLocal;
import org.h2.index.Cursor;
import org.h2.index.VirtualTableIndex;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.h2.result.SortOrder;
import org.h2.table.DualTable;
import org.h2.table.IndexColumn;
import org.h2.table.TableFilter;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * One item of a FROM clause in one execution. H2 scans an inner item again for each outer row; this
 * reads it once, keeps the columns in use, and finds the rows that may match by a hash.
 */
final class RepeatableScan extends VirtualTableIndex {
  /** Gives rows with a value for each place in use, then null. */
  interface RowSource {
    Value @Nullable [] next();
  }

  /** Spreads the bits of a hash. */
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final TableFilter item;
  private final int[] places;
  private final boolean keeps;
  private final List<Equality> lookups;
  private final List<TypeInfo> lookupTypes;
  private final Supplier<RowSource> reading;
  private final List<Value[]> kept = new ArrayList<>();
  private @Nullable RowSource source;

  /** Sorted. Each has the hash of a row in its upper half, and its position in the lower. */
  private long @Nullable [] hashed;

  RepeatableScan(
      TableFilter item,
      int[] places,
      boolean keeps,
      List<Equality> lookups,
      Supplier<RowSource> reading) {
    // H2 only calls find. The table is a stand-in, as a view cannot have this kind of index.
    super(new DualTable(item.getTable().getDatabase()), "scan", new IndexColumn[0]);
    this.item = item;
    this.places = places;
    this.keeps = keeps;
    this.lookups = lookups;
    this.lookupTypes = lookups.stream().map(Equality::type).toList();
    this.reading = reading;
  }

  @Override
  public Cursor find(
      SessionLocal session, @Nullable SearchRow first, @Nullable SearchRow last, boolean reverse) {
    return new RowCursor(!keeps ? reading.get() : lookups.isEmpty() ? all() : matching(session));
  }

  /** A pass may be left unfinished, as EXISTS does; the next one reads on from there. */
  private RowSource all() {
    RowSource rest = source == null ? reading.get() : source;
    source = rest;
    int[] position = {0};
    return () -> {
      if (position[0] == kept.size()) {
        Value[] row = rest.next();
        if (row == null) {
          source = () -> null;
          return null;
        }
        kept.add(row);
      }
      return kept.get(position[0]++);
    };
  }

  private RowSource matching(SessionLocal session) {
    long[] sorted = hashed == null ? hashAll(session) : hashed;
    hashed = sorted;
    long hash = hash(session, false);
    int found = Arrays.binarySearch(sorted, hash);
    int[] position = {found < 0 ? -found - 1 : found};
    return () ->
        position[0] < sorted.length && sorted[position[0]] >> Integer.SIZE == hash >> Integer.SIZE
            ? kept.get((int) sorted[position[0]++])
            : null;
  }

  private long[] hashAll(SessionLocal session) {
    LongStream.Builder hashes = LongStream.builder();
    Cursor rows = new RowCursor(all());
    for (int position = 0; rows.next(); position++) {
      item.set(rows.get());
      hashes.add(hash(session, true) | position);
    }
    return hashes.build().sorted().toArray();
  }

  /** Of the item's current row, or of what the other rows want of it. */
  private long hash(SessionLocal session, boolean own) {
    long hash = 0;
    for (int i = 0; i < lookups.size(); i++) {
      Equality lookup = lookups.get(i);
      Value value = (own ? lookup.left() : lookup.right()).getValue(session);
      // Null equals nothing, so the many rows that have it should not find each other.
      boolean unmatched = own && value.getValueType() == Value.NULL && !lookup.nullsMatch();
      int part = unmatched ? -1 : Equality.hash(value, lookupTypes.get(i), session);
      hash = (hash + part) * GOLDEN_RATIO;
    }
    return hash >> Integer.SIZE << Integer.SIZE;
  }

  @Override
  public double getCost(
      SessionLocal session,
      int @Nullable [] masks,
      TableFilter[] filters,
      int position,
      @Nullable SortOrder order,
      AllColumnsForPlan columns,
      boolean isSelect) {
    throw new UnsupportedOperationException();
  }

  /** A column that is not in use holds no value, so that reading it cannot pass for NULL. */
  private final class RowCursor implements Cursor {
    private final RowSource rows;
    private final int width = item.getTable().getColumns().length;
    private @Nullable Row current;

    RowCursor(RowSource rows) {
      this.rows = rows;
    }

    @Override
    public boolean next() {
      Value[] row = rows.next();
      current = row == null ? null : Row.get(row.length == width ? row : spread(row), 0);
      return row != null;
    }

    private Value[] spread(Value[] row) {
      Value[] values = new Value[width];
      for (int i = 0; i < row.length; i++) {
        values[places[i]] = row[i];
      }
      return values;
    }

    @Override
    public @Nullable Row get() {
      return current;
    }

    @Override
    public @Nullable SearchRow getSearchRow() {
      return current;
    }

    @Override
    public boolean previous() {
      throw new UnsupportedOperationException();
    }
  }
}
