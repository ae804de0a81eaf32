package snapchatads.driver.h2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.Rownum;
import org.h2.expression.SimpleCase;
import org.h2.expression.analysis.Window;
import org.h2.expression.condition.Comparison;
import org.h2.expression.condition.ConditionAndOr;
import org.h2.expression.condition.ConditionAndOrN;
import org.h2.expression.condition.ExistsPredicate;
import org.h2.expression.condition.NullPredicate;
import org.h2.table.TableFilter;
import org.jspecify.annotations.Nullable;
import snapchatads.driver.h2.PlanTree.ItemColumn;
import snapchatads.tables.AllowedValues;
import snapchatads.tables.AllowedValues.AllowedTexts;

/** Says what one SELECT, given what is wanted of it, wants of each item of its FROM clause. */
final class SelectPlan {
  private static final String CONDITIONS = Comparison.class.getPackageName();

  private final Select select;
  private final Demand wanted;
  private final Predicate<Object> varies;
  private final List<TableFilter> items;
  private final Set<ItemColumn> used;

  /** What the items read so far were narrowed to, which passes on along a chain of outer joins. */
  private final Map<ItemColumn, AllowedValues> narrowed = new HashMap<>();

  /**
   * @param varies whether a node of the plan may give another value each time
   */
  SelectPlan(Select select, Demand wanted, Predicate<Object> varies) {
    this.select = select;
    this.wanted = wanted;
    this.varies = varies;
    this.items = PlanTree.items(select);
    this.used = PlanTree.columns(PlanTree.children(select));
  }

  /** Whether the item is read again for each row of another. */
  boolean isInner(TableFilter item) {
    return items.indexOf(item) > 0;
  }

  int[] usedPlaces(TableFilter item) {
    return placesOf(item, used).stream().mapToInt(place -> place).sorted().toArray();
  }

  /** Evaluates what the columns are compared with, subqueries included. */
  Demand demandOn(TableFilter item) {
    Map<Integer, AllowedValues> allowed = new HashMap<>();
    Set<ItemColumn> shown = new HashSet<>();
    Map<ItemColumn, AllowedValues> already = inherited();
    narrowed.keySet().removeIf(column -> column.item() == item);
    already.putAll(narrowed);
    new H2Conditions(select.getSession(), items, varies)
        .allow(conditionsOn(item), already)
        .forEach(
            (column, values) -> {
              if (column.item() == item) {
                allowed.put(column.place(), values);
                narrowed.put(column, values);
              }
              if (values instanceof AllowedTexts texts && texts.values().size() == 1) {
                shown.add(column);
              }
            });
    Set<ItemColumn> tested = tested();
    List<Expression> outputs = select.getExpressions();
    for (int i = 0; i < outputs.size(); i++) {
      // Behind the visible columns stand those by which it groups and sorts.
      if (i >= select.getColumnCount() || wanted.shown().test(i)) {
        shown.addAll(PlanTree.columns(outputs.get(i)));
      }
      if (wanted.tested().contains(i)) {
        tested.addAll(PlanTree.columns(outputs.get(i)));
      }
    }
    boolean readsAll =
        (wanted.readsAll() && select.getFetch() == null)
            || select.isGroupQuery()
            || select.isWindowQuery()
            || select.isAnyDistinct()
            || select.getSortOrder() != null
            || isInner(item);
    return new Demand(allowed, placesOf(item, tested), placesOf(item, shown)::contains, readsAll);
  }

  /** The equalities whose left side is of this item alone, and whose right is known before it. */
  List<Equality> lookups(TableFilter item) {
    List<Equality> own = Equality.in(and(item.getJoinCondition()));
    List<TableFilter> unread = items.subList(items.indexOf(item), items.size());
    List<Equality> lookups = new ArrayList<>();
    for (Equality each : Equality.in(conditionsOn(item))) {
      Set<ItemColumn> left = PlanTree.columns(each.left());
      boolean rejectsNull = each.left() instanceof ExpressionColumn && !each.nullsMatch();
      if (!left.isEmpty()
          && left.stream().allMatch(column -> column.item() == item)
          && PlanTree.columns(each.right()).stream().noneMatch(c -> unread.contains(c.item()))
          && !PlanTree.has(List.of(each.left(), each.right()), SelectPlan::isUnfitForLookup)
          && !PlanTree.has(each.left(), varies)
          && (rejectsNull || own.contains(each) || !H2Conditions.isOptional(item))) {
        lookups.add(each);
      }
    }
    return lookups;
  }

  private static boolean isUnfitForLookup(Object node) {
    return node instanceof Query || PlanTree.isVolatile(node);
  }

  /** All that a row of the item must meet to be of use: WHERE, and the ONs that bear on it. */
  private List<Expression> conditionsOn(TableFilter item) {
    List<Expression> conditions = new ArrayList<>(and(select.getCondition()));
    for (TableFilter other : items) {
      if (other == item || !H2Conditions.isOptional(other) || encloses(other, item)) {
        conditions.addAll(and(other.getJoinCondition()));
      }
    }
    return conditions;
  }

  private static boolean encloses(TableFilter brackets, TableFilter item) {
    List<TableFilter> inside = new ArrayList<>();
    if (brackets.getNestedJoin() != null) {
      brackets.getNestedJoin().visit(inside::add);
    }
    return inside.contains(item);
  }

  /** What the reader allows, where leaving out the other rows first changes none that are left. */
  private Map<ItemColumn, AllowedValues> inherited() {
    Map<ItemColumn, AllowedValues> inherited = new HashMap<>();
    if (select.allowGlobalConditions() && !PlanTree.has(select, Rownum.class::isInstance)) {
      wanted
          .allowed()
          .forEach(
              (place, values) -> {
                if (select.getExpressions().get(place).getNonAliasExpression()
                        instanceof ExpressionColumn column
                    && H2Conditions.fits(values, column.getType())
                    && dividesAllWork(ItemColumn.of(column))) {
                  inherited.merge(ItemColumn.of(column), values, AllowedValues::and);
                }
              });
    }
    return inherited;
  }

  /** Whether no group and no window holds two values of the column. */
  private boolean dividesAllWork(ItemColumn column) {
    if (select.isGroupQuery()) {
      int[] keys = H2Internals.find(select, "groupIndex", int[].class).orElse(new int[0]);
      if (!isAmong(column, Arrays.stream(keys).mapToObj(select.getExpressions()::get).toList())) {
        return false;
      }
    }
    return !PlanTree.has(
        select,
        node -> node instanceof Window && !isAmong(column, H2Internals.list(node, "partitionBy")));
  }

  private static boolean isAmong(ItemColumn column, List<Expression> expressions) {
    return expressions.stream()
        .anyMatch(
            each ->
                each.getNonAliasExpression() instanceof ExpressionColumn plain
                    && ItemColumn.of(plain).equals(column));
  }

  /** The columns that a condition looks at, wherever it stands. */
  private Set<ItemColumn> tested() {
    Set<ItemColumn> tested = new HashSet<>();
    PlanTree.walk(
        select,
        node -> {
          boolean joins = node instanceof ConditionAndOr || node instanceof ConditionAndOrN;
          if (!joins && isTest(node)) {
            tested.addAll(PlanTree.columns(node));
            return false;
          }
          return true;
        });
    return tested;
  }

  // Tools add IS NOT NULL by themselves, and joins match the like columns of two tables.
  private static boolean isTest(Object node) {
    if (node instanceof Comparison comparison
        && comparison.getSubexpression(0) instanceof ExpressionColumn left
        && comparison.getSubexpression(1) instanceof ExpressionColumn right) {
      return !left.getColumn().getName().equals(right.getColumn().getName())
          || !(left.getColumn().getTable() instanceof H2Table)
          || !(right.getColumn().getTable() instanceof H2Table);
    }
    return node instanceof SimpleCase
        || (node.getClass().getPackageName().equals(CONDITIONS)
            && !(node instanceof NullPredicate)
            && !(node instanceof ExistsPredicate));
  }

  private static Set<Integer> placesOf(TableFilter item, Set<ItemColumn> columns) {
    return columns.stream()
        .filter(column -> column.item() == item && column.place() >= 0)
        .map(ItemColumn::place)
        .collect(Collectors.toSet());
  }

  private static List<Expression> and(@Nullable Expression condition) {
    return PlanTree.operands(condition, ConditionAndOr.AND);
  }
}
