package snapchatads.driver.h2;

import java.util.Objects;
import java.util.function.Function;
import org.h2.command.query.AllColumnsForPlan;
import org.h2.engine.SessionLocal;
import org.h2.expression.condition.Comparison;
import org.h2.index.Cursor;
import org.h2.index.IndexCondition;
import org.h2.index.VirtualTableIndex;
import org.h2.result.SearchRow;
import org.h2.result.SortOrder;
import org.h2.table.IndexColumn;
import org.h2.table.TableFilter;
import org.jspecify.annotations.Nullable;

/**
 * Stands for one use of a table while H2 plans, and steers the order of joins by its cost. It
 * claims no columns, or H2 would trust it to be sorted.
 */
final class PlanningIndex extends VirtualTableIndex {
  private final Function<SessionLocal, PlanBinder> binders;
  private @Nullable TableFilter item;

  PlanningIndex(H2Table table, Function<SessionLocal, PlanBinder> binders) {
    super(table, "scan", new IndexColumn[0]);
    this.binders = binders;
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
    TableFilter own = filters[position];
    // A join in brackets is planned under its wrapper's position.
    while (!table.equals(own.getTable()) && own.getNestedJoin() != null) {
      own = own.getNestedJoin();
    }
    item = own;
    double rows = table.getRowCountApproximation(session);
    boolean joined = H2Conditions.indexConditions(own).stream().anyMatch(PlanningIndex::isJoin);
    if (position == 0) {
      // H2 prices a join to a derived table by the parameter that it would put inside.
      return Math.log(rows) / (joined ? 2 : 1);
    }
    return joined ? Math.log(rows) * rows / 1_000 : rows * rows;
  }

  private static boolean isJoin(IndexCondition condition) {
    int type = condition.getCompareType();
    return (type == Comparison.EQUAL || type == Comparison.EQUAL_NULL_SAFE)
        && condition.isEvaluatable()
        && !condition.getExpression().isConstant();
  }

  @Override
  public Cursor find(
      SessionLocal session, @Nullable SearchRow first, @Nullable SearchRow last, boolean reverse) {
    return binders
        .apply(session)
        .unforeseen(Objects.requireNonNull(item))
        .find(session, null, null, false);
  }

  @Override
  public String getPlanSQL() {
    return table.getName() + " scan";
  }
}
