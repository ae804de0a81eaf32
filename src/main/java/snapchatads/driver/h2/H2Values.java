package snapchatads.driver.h2;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.h2.util.JSR310Utils;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueBoolean;
import org.h2.value.ValueNull;
import org.h2.value.ValueNumeric;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;
import snapchatads.tables.Column;
import snapchatads.tables.ColumnType;

/** Our column types and values, as H2 has them. */
final class H2Values {
  private final int[] places;
  private final ColumnType[] types;
  private final @Nullable Object[] lastRow;
  private final Value[] values;

  /** For the columns in these places. */
  H2Values(List<Column> columns, int[] places) {
    this.places = places;
    types =
        Arrays.stream(places)
            .mapToObj(place -> columns.get(place).type())
            .toArray(ColumnType[]::new);
    lastRow = new Object[places.length];
    values = new Value[places.length];
    Arrays.fill(values, ValueNull.INSTANCE);
  }

  /** Rows share the values that repeat, which saves both time and the heap of kept rows. */
  @SuppressWarnings("ReferenceEquality")
  Value[] of(@Nullable Object[] row) {
    for (int i = 0; i < places.length; i++) {
      Object value = row[places[i]];
      if (value != lastRow[i]) {
        lastRow[i] = value;
        values[i] = toSql(types[i], value);
      }
    }
    return Arrays.copyOf(values, values.length);
  }

  static TypeInfo type(ColumnType type) {
    return switch (type) {
      case TEXT, JSON -> TypeInfo.TYPE_VARCHAR;
      case INTEGER -> TypeInfo.TYPE_BIGINT;
      case DECIMAL -> TypeInfo.getTypeInfo(Value.NUMERIC, 38, 18, null);
      case AMOUNT -> TypeInfo.getTypeInfo(Value.NUMERIC, 38, ColumnType.AMOUNT_SCALE, null);
      case BOOLEAN -> TypeInfo.TYPE_BOOLEAN;
      case INSTANT -> TypeInfo.TYPE_TIMESTAMP_TZ;
      case DATE -> TypeInfo.TYPE_DATE;
    };
  }

  private static Value toSql(ColumnType type, @Nullable Object value) {
    if (value == null) {
      return ValueNull.INSTANCE;
    }
    return switch (type) {
      case INTEGER -> ValueBigint.get((Long) value);
      case TEXT, JSON -> ValueVarchar.get((String) value);
      case DECIMAL, AMOUNT -> ValueNumeric.getAnyScale((BigDecimal) value);
      case BOOLEAN -> ValueBoolean.get((Boolean) value);
      case INSTANT -> JSR310Utils.instantToValue((Instant) value);
      case DATE -> JSR310Utils.localDateToValue((LocalDate) value);
    };
  }
}
