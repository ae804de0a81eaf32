package snapchatads.driver.h2;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.h2.command.query.Query;
import org.h2.command.query.QueryOrderBy;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.expression.Expression;
import org.h2.expression.ExpressionColumn;
import org.h2.expression.Rownum;
import org.h2.expression.Variable;
import org.h2.expression.condition.ConditionAndOr;
import org.h2.expression.condition.ConditionAndOrN;
import org.h2.expression.function.RandFunction;
import org.h2.table.FunctionTable;
import org.h2.table.TableFilter;
import org.h2.table.TableValueConstructorTable;
import org.jspecify.annotations.Nullable;

/**
 * Walks the expressions and subqueries of a plan. H2's own visitors pass over some, such as those
 * inside OVER (...), so this follows the fields.
 */
final class PlanTree {
  /** A column of one item of a FROM clause. */
  record ItemColumn(TableFilter item, int place) {
    static ItemColumn of(ExpressionColumn column) {
      return new ItemColumn(column.getTableFilter(), column.getColumn().getColumnId());
    }
  }

  private static final String EXPRESSIONS = Expression.class.getPackageName();

  private PlanTree() {}

  /** Shows the visitor each node, and what is under those for which it says true. */
  static void walk(@Nullable Object node, Predicate<Object> visitor) {
    if (node instanceof Object[] array) {
      walk(Arrays.asList(array), visitor);
    } else if (node instanceof Collection<?> nodes) {
      nodes.forEach(each -> walk(each, visitor));
    } else if (node != null && isNode(node) && visitor.test(node)) {
      walk(children(node), visitor);
    }
  }

  private static boolean isNode(Object node) {
    return node instanceof Query
        || node instanceof QueryOrderBy
        || node instanceof FunctionTable
        || node instanceof TableValueConstructorTable
        || (!(node instanceof Enum) && node.getClass().getName().startsWith(EXPRESSIONS));
  }

  static List<@Nullable Object> children(Object node) {
    List<@Nullable Object> children = new ArrayList<>();
    if (node instanceof Select select) {
      children.addAll(select.getExpressions());
      children.addAll(Arrays.asList(select.getCondition(), select.getOffset(), select.getFetch()));
      for (TableFilter item : items(select)) {
        children.addAll(
            Arrays.asList(item.getJoinCondition(), item.getFilterCondition(), item.getTable()));
      }
    } else if (node instanceof SelectUnion union) {
      children.addAll(List.of(union.getLeft(), union.getRight()));
    } else if (!(node instanceof ExpressionColumn)) {
      for (Field field : H2Internals.fields(node)) {
        Object value = H2Internals.value(node, field);
        // Other fields that hold a query point back up.
        if (!(value instanceof Query) || field.getName().equals("query")) {
          children.add(value);
        }
      }
    }
    return children;
  }

  /** The items of the FROM clause, in the order of the plan's nested loops. */
  static List<TableFilter> items(Select select) {
    List<TableFilter> items = new ArrayList<>();
    if (select.getTopTableFilter() != null) {
      select.getTopTableFilter().visit(items::add);
    }
    return items;
  }

  /** Whether the node may give another value each time, with no column in it. */
  static boolean isVolatile(Object node) {
    return node instanceof Rownum || node instanceof RandFunction || node instanceof Variable;
  }

  static boolean has(@Nullable Object root, Predicate<Object> wanted) {
    boolean[] found = {false};
    walk(root, node -> !(found[0] |= wanted.test(node)));
    return found[0];
  }

  /** The columns that are read here and come from elsewhere: not from a subquery's own tables. */
  static Set<ItemColumn> columns(@Nullable Object root) {
    Set<ItemColumn> columns = new HashSet<>();
    Set<TableFilter> own = new HashSet<>();
    walk(
        root,
        node -> {
          if (node instanceof ExpressionColumn column && column.getTableFilter() != null) {
            columns.add(ItemColumn.of(column));
          } else if (node instanceof Select select) {
            own.addAll(items(select));
          }
          return true;
        });
    columns.removeIf(column -> own.contains(column.item()));
    return columns;
  }

  /** The operands of an AND, or of an OR, at any depth. Anything else is its own only operand. */
  static List<Expression> operands(@Nullable Expression condition, int andOrType) {
    if (condition == null) {
      return List.of();
    }
    if (!(condition instanceof ConditionAndOr || condition instanceof ConditionAndOrN)
        || H2Internals.get(condition, "andOrType", Integer.class) != andOrType) {
      return List.of(condition);
    }
    List<Expression> operands = new ArrayList<>();
    for (int i = 0; i < condition.getSubexpressionCount(); i++) {
      operands.addAll(operands(condition.getSubexpression(i), andOrType));
    }
    return operands;
  }
}
