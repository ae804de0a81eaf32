package snapchatads.driver.h2;

import java.util.ArrayList;
import java.util.List;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionList;
import org.h2.expression.condition.Comparison;
import org.h2.util.JSR310Utils;
import org.h2.value.DataType;
import org.h2.value.TypeInfo;
import org.h2.value.Value;

/**
 * Two expressions that a condition holds to be equal.
 *
 * @param nullsMatch as in IS NOT DISTINCT FROM
 */
record Equality(Expression left, Expression right, boolean nullsMatch) {
  /** Those among conditions that are joined by AND, each both ways round. */
  static List<Equality> in(List<Expression> conditions) {
    List<Equality> all = new ArrayList<>();
    for (Expression condition : conditions) {
      if (condition instanceof Comparison && !condition.isWhenConditionOperand()) {
        int type = H2Internals.get(condition, "compareType", Integer.class);
        if (type == Comparison.EQUAL || type == Comparison.EQUAL_NULL_SAFE) {
          boolean nullsMatch = type == Comparison.EQUAL_NULL_SAFE;
          add(condition.getSubexpression(0), condition.getSubexpression(1), nullsMatch, all);
        }
      }
    }
    return all;
  }

  private static void add(Expression a, Expression b, boolean nullsMatch, List<Equality> all) {
    if (a instanceof ExpressionList row && !row.isArray() && b instanceof ExpressionList) {
      for (int i = 0; i < a.getSubexpressionCount(); i++) {
        add(a.getSubexpression(i), b.getSubexpression(i), nullsMatch, all);
      }
    } else {
      all.add(new Equality(a, b, nullsMatch));
      all.add(new Equality(b, a, nullsMatch));
    }
  }

  /** The type in which H2 compares the two. */
  TypeInfo type() {
    return TypeInfo.getHigherType(left.getType(), right.getType());
  }

  /** The same for all values that are equal as this type. */
  static int hash(Value value, TypeInfo type, SessionLocal session) {
    int kind = type.getValueType();
    if (value.getValueType() == Value.NULL) {
      return 0;
    }
    if (DataType.isNumericType(kind)) {
      return Double.hashCode(value.convertTo(type, session).getDouble() + 0.0);
    }
    return switch (kind) {
      case Value.VARCHAR -> value.getString().hashCode();
      case Value.DATE, Value.TIMESTAMP -> value.convertTo(type, session).hashCode();
      case Value.TIMESTAMP_TZ -> JSR310Utils.valueToInstant(value, session).hashCode();
      default -> 0;
    };
  }
}
