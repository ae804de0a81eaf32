package snapchatads.driver.h2;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.h2.command.query.AllColumnsForPlan;
import org.h2.command.query.Select;
import org.h2.engine.SessionLocal;
import org.h2.index.Cursor;
import org.h2.index.IndexCondition;
import org.h2.index.VirtualTableIndex;
import org.h2.result.SearchRow;
import org.h2.result.SortOrder;
import org.h2.table.Column;
import org.h2.table.IndexColumn;
import org.h2.table.TableFilter;
import org.jspecify.annotations.Nullable;
import snapchatads.driver.schema.SystemTable;

/**
 * One use of a table in one plan: the columns that it needs and the conditions on it.
 *
 * <p>It claims no columns, or H2 would trust it to be sorted and call it once for each value of an
 * IN. So H2 applies every condition itself, and ours only save requests.
 */
final class ScanIndex extends VirtualTableIndex {
  private final H2Table source;
  private final StatementRun execution;
  private List<Column> used;
  private @Nullable TableFilter filter;
  private @Nullable List<IndexCondition> conditions;
  private boolean inner;
  private boolean readsAll;

  ScanIndex(H2Table source, StatementRun execution) {
    super(source, "scan", new IndexColumn[0]);
    this.source = source;
    this.execution = execution;
    this.used = Arrays.asList(source.getColumns());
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
    while (!source.equals(own.getTable()) && own.getNestedJoin() != null) {
      own = own.getNestedJoin();
    }
    Select select = own.getSelect();
    inner = position > 0;
    if (source.equals(own.getTable()) && select != null) {
      filter = own;
      readsAll = select.isGroupQuery() || select.getSortOrder() != null;
      // H2 does not count the columns inside OVER (...).
      if (!select.isWindowQuery()) {
        used = Objects.requireNonNullElse(columns.get(source), List.of());
      }
      execution.planned(own, source.definition() instanceof SystemTable || select.isGroupQuery());
    }
    double rows = source.getRowCountApproximation(session);
    if (!inner) {
      return Math.log(rows);
    }
    boolean joined = H2Conditions.of(own).stream().anyMatch(H2Conditions::isLookup);
    return joined ? Math.log(rows) * rows / 1_000 : rows * rows;
  }

  /** H2 asks this once the join order is fixed, and then drops the conditions that we disclaim. */
  @Override
  public int getColumnIndex(Column column) {
    if (conditions == null && filter != null) {
      conditions = H2Conditions.of(filter);
    }
    return -1;
  }

  @Override
  public Cursor find(
      SessionLocal session, @Nullable SearchRow first, @Nullable SearchRow last, boolean reverse) {
    return execution.scanOf(this).open(session);
  }

  @Override
  public String getPlanSQL() {
    return source.getName() + " scan " + conditions();
  }

  H2Table source() {
    return source;
  }

  /** The places of the columns that the query uses. */
  int[] usedPlaces() {
    return used.stream().mapToInt(Column::getColumnId).filter(id -> id >= 0).distinct().toArray();
  }

  List<IndexCondition> conditions() {
    return conditions == null ? List.of() : conditions;
  }

  /** Whether it is scanned again for each row of another table. */
  boolean isInner() {
    return inner;
  }

  /** Whether no LIMIT can end the scan early. */
  boolean readsAll() {
    return readsAll;
  }
}
