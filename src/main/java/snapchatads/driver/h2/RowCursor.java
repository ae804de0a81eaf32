package snapchatads.driver.h2;

import org.h2.index.Cursor;
import org.h2.result.Row;
import org.h2.result.SearchRow;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;
import snapchatads.tables.ColumnType;

/**
 * One pass over rows, in H2's values. A column that the plan did not name holds no value at all, so
 * that reading it fails and does not pass for NULL.
 */
final class RowCursor implements Cursor {
  /** How wide a table's rows are, and the place and type of each column in use. */
  @SuppressWarnings("ArrayRecordComponent") // Read for each cell, and never compared.
  record RowShape(int width, int[] places, ColumnType[] types) {}

  private final RowShape shape;
  private final KeptRows.Pass pass;
  private @Nullable Row current;

  RowCursor(RowShape shape, KeptRows.Pass pass) {
    this.shape = shape;
    this.pass = pass;
  }

  @Override
  public boolean next() {
    @Nullable Object[] row = pass.next();
    if (row == null) {
      current = null;
      return false;
    }
    Value[] values = new Value[shape.width()];
    for (int i = 0; i < row.length; i++) {
      values[shape.places()[i]] = H2Values.toSql(shape.types()[i], row[i]);
    }
    current = Row.get(values, 0);
    return true;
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
