package snapchatads.driver.h2;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionVisitor;
import org.h2.expression.condition.Comparison;
import org.h2.index.IndexCondition;
import org.h2.result.ResultInterface;
import org.h2.table.TableFilter;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.jspecify.annotations.Nullable;
import snapchatads.tables.Column;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Filters.Filter;
import snapchatads.tables.Filters.Operator;

/** Reads the conditions that H2 has found for a table, as our filters. */
final class H2Conditions {
  private H2Conditions() {}

  /** The bounds that H2 hands to an index lose either IN or the range where a query has both. */
  static List<IndexCondition> of(TableFilter filter) {
    try {
      Field field = TableFilter.class.getDeclaredField("indexConditions");
      field.setAccessible(true);
      return ((List<?>) field.get(filter))
          .stream()
              .map(IndexCondition.class::cast)
              .filter(each -> !each.isAlwaysFalse() && !each.isCompoundColumns())
              .filter(each -> each.getColumn().getColumnId() >= 0)
              .toList();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This is not the version of H2 that the driver was built on.", e);
    }
  }

  static boolean isEquality(IndexCondition condition) {
    return condition.getCompareType() == Comparison.EQUAL
        || condition.getCompareType() == Comparison.EQUAL_NULL_SAFE;
  }

  /** Whether it equates a column with one of another table. */
  static boolean isLookup(IndexCondition condition) {
    return isEquality(condition)
        && condition.isEvaluatable()
        && !condition.getExpression().isConstant()
        && dependsOnOtherRows(condition);
  }

  static boolean dependsOnOtherRows(IndexCondition condition) {
    ExpressionVisitor independent = ExpressionVisitor.INDEPENDENT_VISITOR;
    return switch (condition.getCompareType()) {
      case Comparison.IN_QUERY -> !condition.getExpressionQuery().isEverything(independent);
      case Comparison.IN_LIST ->
          !condition.getExpressionList().stream().allMatch(each -> each.isEverything(independent));
      default -> !condition.getExpression().isEverything(independent);
    };
  }

  /** The condition with the values that it has now, or null if no filter can say the same. */
  static @Nullable Filter filter(IndexCondition condition, Column column, SessionLocal session) {
    List<Object> values = new ArrayList<>();
    boolean exact = true;
    for (Value value : values(condition, session)) {
      Object comparable = H2Values.comparable(column.type(), value, session);
      if (comparable == null) {
        return null;
      }
      values.add(comparable);
      // A time of day is lost on the way to a date, so the date itself must stay in.
      exact &= column.type() != ColumnType.DATE || value.getValueType() == Value.DATE;
    }
    Operator operator =
        switch (condition.getCompareType()) {
          case Comparison.BIGGER -> exact ? Operator.ABOVE : Operator.AT_LEAST;
          case Comparison.SMALLER -> exact ? Operator.BELOW : Operator.AT_MOST;
          case Comparison.BIGGER_EQUAL -> Operator.AT_LEAST;
          case Comparison.SMALLER_EQUAL -> Operator.AT_MOST;
          default -> Operator.IN;
        };
    return new Filter(column.name(), operator, values);
  }

  private static List<Value> values(IndexCondition condition, SessionLocal session) {
    return switch (condition.getCompareType()) {
      case Comparison.IN_LIST ->
          condition.getExpressionList().stream().map(each -> each.getValue(session)).toList();
      case Comparison.IN_QUERY -> column(condition.getExpressionQuery(), session);
      default -> {
        Expression expression = condition.getExpression();
        Value value = expression.getValue(session);
        yield value instanceof ValueArray array ? List.of(array.getList()) : List.of(value);
      }
    };
  }

  private static List<Value> column(Query query, SessionLocal session) {
    query.setSession(session);
    List<Value> values = new ArrayList<>();
    for (ResultInterface result = query.query(0); result.next(); ) {
      values.add(result.currentRow()[0]);
    }
    return values;
  }
}
