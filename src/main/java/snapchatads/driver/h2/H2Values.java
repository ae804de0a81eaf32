package snapchatads.driver.h2;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import org.h2.util.JSR310Utils;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueBigint;
import org.h2.value.ValueBoolean;
import org.h2.value.ValueNull;
import org.h2.value.ValueNumeric;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;
import snapchatads.tables.ColumnType;

/** Our column types and values, as H2 has them. */
final class H2Values {
  private H2Values() {}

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

  static Value toSql(ColumnType type, @Nullable Object value) {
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
