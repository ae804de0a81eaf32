package snapchatads.driver.h2;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.h2.command.query.Query;
import org.h2.engine.SessionLocal;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.condition.Comparison;
import org.h2.expression.condition.ConditionAndOr;
import org.h2.expression.condition.NullPredicate;
import org.h2.index.IndexCondition;
import org.h2.message.DbException;
import org.h2.result.ResultInterface;
import org.h2.result.Row;
import org.h2.table.TableFilter;
import org.h2.util.JSR310Utils;
import org.h2.value.TypeInfo;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.h2.value.ValueNull;
import org.jspecify.annotations.Nullable;
import snapchatads.driver.h2.PlanTree.ItemColumn;
import snapchatads.tables.AllowedValues;
import snapchatads.tables.AllowedValues.AllowedTexts;
import snapchatads.tables.AllowedValues.AllowedTimes;
import snapchatads.tables.AllowedValues.InstantRange;

/**
 * Works out which values the conditions of one SELECT leave to its columns.
 *
 * @param items those of its FROM clause
 * @param varies whether a node of the plan may give another value each time
 */
record H2Conditions(SessionLocal session, List<TableFilter> items, Predicate<Object> varies) {
  /** Snap has no stats before this day. */
  private static final LocalDate FIRST_DAY_TRIED = LocalDate.of(2016, 1, 1);

  /** What all the conditions together leave of what is allowed already, also through joins. */
  Map<ItemColumn, AllowedValues> allow(
      List<Expression> conditions, Map<ItemColumn, AllowedValues> already) {
    Map<ItemColumn, AllowedValues> allowed = allOf(conditions);
    already.forEach((column, values) -> narrow(allowed, column, values));
    List<Equality> equalities = Equality.in(conditions);
    // Each round carries values across one more join.
    for (int round = 1; round < items.size(); round++) {
      for (Equality equality : equalities) {
        if (equality.left() instanceof ExpressionColumn to
            && equality.right() instanceof ExpressionColumn from
            && !equality.nullsMatch()) {
          AllowedValues values = allowed.get(ItemColumn.of(from));
          if (values != null && fits(values, to.getType())) {
            narrow(allowed, ItemColumn.of(to), withoutNull(values));
          }
        }
      }
    }
    return allowed;
  }

  static boolean fits(AllowedValues values, TypeInfo type) {
    return values instanceof AllowedTexts ? type.getValueType() == Value.VARCHAR : isTime(type);
  }

  static List<IndexCondition> indexConditions(TableFilter item) {
    return H2Internals.list(item, "indexConditions");
  }

  /** Whether an outer join puts nulls in place of the item's missing rows. */
  static boolean isOptional(TableFilter item) {
    return item.isJoinOuter() || item.isJoinOuterIndirect();
  }

  private Map<ItemColumn, AllowedValues> allOf(List<Expression> conditions) {
    Map<ItemColumn, AllowedValues> allowed = new HashMap<>();
    for (Expression condition : conditions) {
      List<Expression> choices = PlanTree.operands(condition, ConditionAndOr.OR);
      (choices.size() == 1 ? ofOne(condition) : anyOf(choices))
          .forEach((column, values) -> narrow(allowed, column, values));
    }
    return allowed;
  }

  private Map<ItemColumn, AllowedValues> anyOf(List<Expression> choices) {
    int half = choices.size() / 2;
    if (half == 0) {
      return allOf(PlanTree.operands(choices.get(0), ConditionAndOr.AND));
    }
    Map<ItemColumn, AllowedValues> allowed = anyOf(choices.subList(0, half));
    Map<ItemColumn, AllowedValues> others = anyOf(choices.subList(half, choices.size()));
    allowed.keySet().retainAll(others.keySet());
    others.forEach(
        (column, values) -> allowed.computeIfPresent(column, (c, own) -> own.or(values)));
    return allowed;
  }

  private static void narrow(
      Map<ItemColumn, AllowedValues> allowed, ItemColumn column, AllowedValues values) {
    // To leave out rows of an optional table makes nulls, which such a condition would let pass.
    if (!(values instanceof AllowedTimes times && times.withNull() && isOptional(column.item()))) {
      allowed.merge(column, values, AllowedValues::and);
    }
  }

  private static AllowedValues withoutNull(AllowedValues values) {
    return values instanceof AllowedTimes times ? new AllowedTimes(times.ranges(), false) : values;
  }

  /** A condition that is neither an AND nor an OR. */
  private Map<ItemColumn, AllowedValues> ofOne(Expression condition) {
    Map<ItemColumn, AllowedValues> allowed = new HashMap<>();
    if (PlanTree.has(condition, varies)) {
      return allowed;
    }
    for (TableFilter item : items) {
      for (IndexCondition each : indexConditionsOf(condition, item)) {
        AllowedValues values = ofIndexCondition(each);
        if (values != null) {
          narrow(allowed, new ItemColumn(item, each.getColumn().getColumnId()), values);
        }
      }
    }
    Set<ItemColumn> columns = PlanTree.columns(condition);
    ItemColumn only = columns.size() == 1 ? columns.iterator().next() : null;
    if (allowed.isEmpty() && only != null && only.place() >= 0 && items.contains(only.item())) {
      TypeInfo type = only.item().getTable().getColumn(only.place()).getType();
      if (type.getValueType() == Value.DATE && !PlanTree.has(condition, Query.class::isInstance)) {
        allowed.put(only, tryEachDay(condition, only));
      } else if (isTime(type)
          && condition instanceof NullPredicate
          && condition.getSubexpression(0) instanceof ExpressionColumn
          && !H2Internals.get(condition, "not", Boolean.class)) {
        allowed.put(only, new AllowedTimes(List.of(), true));
      }
    }
    return allowed;
  }

  /** H2 knows which comparisons, lists and patterns come down to bounds on a column. */
  private List<IndexCondition> indexConditionsOf(Expression condition, TableFilter item) {
    List<IndexCondition> all = indexConditions(item);
    int before = all.size();
    condition.createIndexConditions(session, item);
    List<IndexCondition> added = all.subList(before, all.size());
    List<IndexCondition> found = new ArrayList<>(added);
    added.clear();
    found.removeIf(each -> each.isAlwaysFalse() || each.isCompoundColumns());
    return found;
  }

  private @Nullable AllowedValues ofIndexCondition(IndexCondition condition) {
    TypeInfo type = condition.getColumn().getType();
    int comparison = condition.getCompareType();
    boolean bound = condition.isStart() != condition.isEnd();
    boolean text = type.getValueType() == Value.VARCHAR && !bound;
    List<Value> values = text || isTime(type) ? values(condition) : null;
    if (values == null
        || (comparison == Comparison.EQUAL_NULL_SAFE && values.contains(ValueNull.INSTANCE))) {
      return null;
    }
    Set<String> texts = new TreeSet<>();
    List<InstantRange> ranges = new ArrayList<>();
    for (Value value : values) {
      TypeInfo common = TypeInfo.getHigherType(type, value.getType());
      if (text ? common.getValueType() != Value.VARCHAR : !isTime(common)) {
        return null;
      } else if (value.getValueType() != Value.NULL && text) {
        texts.add(value.getString());
      } else if (value.getValueType() != Value.NULL) {
        Value time = value.convertTo(common, session);
        ranges.add(range(comparison, JSR310Utils.valueToInstant(time, session)));
      }
    }
    return text ? new AllowedTexts(texts) : new AllowedTimes(ranges, false);
  }

  private static InstantRange range(int comparison, Instant at) {
    return switch (comparison) {
      case Comparison.BIGGER -> new InstantRange(at.plusNanos(1), Instant.MAX);
      case Comparison.BIGGER_EQUAL -> new InstantRange(at, Instant.MAX);
      case Comparison.SMALLER -> new InstantRange(Instant.MIN, at.minusNanos(1));
      case Comparison.SMALLER_EQUAL -> new InstantRange(Instant.MIN, at);
      default -> new InstantRange(at, at);
    };
  }

  /** What the column is compared with, or null if that depends on other rows. */
  private @Nullable List<Value> values(IndexCondition condition) {
    Query query = condition.getExpressionQuery();
    List<Expression> list = condition.getExpressionList();
    Expression single = condition.getExpression();
    if (!PlanTree.columns(new @Nullable Object[] {query, list, single}).isEmpty()) {
      return null;
    } else if (list != null) {
      return list.stream().map(each -> each.getValue(session)).toList();
    } else if (query == null) {
      Value value = single.getValue(session);
      return value instanceof ValueArray array ? List.of(array.getList()) : List.of(value);
    }
    query.setSession(session);
    List<Value> values = new ArrayList<>();
    for (ResultInterface result = query.query(0); result.next(); ) {
      values.add(result.currentRow()[0]);
    }
    return values;
  }

  /** Stats have a few thousand days, so any condition on a date alone can be tried on each. */
  private AllowedTimes tryEachDay(Expression condition, ItemColumn column) {
    TableFilter item = column.item();
    Row before = item.get();
    Row trial = Row.get(new Value[item.getTable().getColumns().length], 0);
    item.set(trial);
    try {
      List<InstantRange> ranges = new ArrayList<>();
      // The days that are not tried stay in.
      Instant from = Instant.MIN;
      LocalDate end = LocalDate.now(ZoneOffset.UTC).plusYears(1);
      for (LocalDate day = FIRST_DAY_TRIED; day.isBefore(end); day = day.plusDays(1)) {
        trial.setValue(column.place(), JSR310Utils.localDateToValue(day));
        if (!condition.getBooleanValue(session)) {
          ranges.add(new InstantRange(from, AllowedTimes.midnight(day).minusNanos(1)));
          from = AllowedTimes.midnight(day.plusDays(1));
        }
      }
      ranges.add(new InstantRange(from, Instant.MAX));
      trial.setValue(column.place(), ValueNull.INSTANCE);
      return new AllowedTimes(ranges, condition.getBooleanValue(session));
    } catch (DbException e) {
      // It may never meet the day on which it fails.
      return AllowedTimes.ALL;
    } finally {
      item.set(before);
    }
  }

  private static boolean isTime(TypeInfo type) {
    int kind = type.getValueType();
    return kind == Value.DATE || kind == Value.TIMESTAMP || kind == Value.TIMESTAMP_TZ;
  }
}
