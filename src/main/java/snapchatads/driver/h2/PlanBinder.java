package snapchatads.driver.h2;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.command.query.SelectUnion;
import org.h2.engine.SessionLocal;
import org.h2.expression.Parameter;
import org.h2.index.Cursor;
import org.h2.index.Index;
import org.h2.index.IndexCursor;
import org.h2.index.RegularQueryExpressionIndex;
import org.h2.message.DbException;
import org.h2.table.QueryExpressionTable;
import org.h2.table.TableFilter;
import org.h2.table.TableView;
import org.h2.value.Value;
import org.jspecify.annotations.Nullable;
import snapchatads.driver.h2.RepeatableScan.RowSource;
import snapchatads.driver.scan.SplitRunner;
import snapchatads.driver.scan.SqlErrors;
import snapchatads.driver.scan.StatementRun;
import snapchatads.support.InputException;
import snapchatads.tables.Column;
import snapchatads.tables.Filters;
import snapchatads.tables.Table;

/**
 * Readies a plan for one execution. H2 has chosen the order of its joins, and applies every
 * condition. Each table, view and derived table in it now gets a scan of ours, which reads it once.
 */
final class PlanBinder {
  private final SessionLocal session;
  private final StatementRun run;
  private final boolean inView;
  private final Map<TableFilter, RepeatableScan> unforeseen = new HashMap<>();

  PlanBinder(SessionLocal session, StatementRun run, boolean inView) {
    this.inView = inView;
    this.session = session;
    this.run = run;
  }

  /**
   * @param repeats whether the query is run for each row of another
   */
  void bind(Query query, Demand wanted, boolean repeats) {
    // H2 would give the result of the last execution again.
    H2Internals.set(query, "lastEvaluated", -1L);
    if (query instanceof SelectUnion union) {
      boolean whole = union.getOffset() == null && union.getFetch() == null;
      Demand each =
          new Demand(
              whole ? wanted.allowed() : Map.of(),
              wanted.tested(),
              wanted.shown(),
              wanted.readsAll());
      for (Query side : List.of(union.getLeft(), union.getRight())) {
        side.setNeverLazy(union.isNeverLazy());
        H2Internals.set(side, "cacheableChecked", union.isNeverLazy() && !repeats);
        bind(side, each, repeats);
      }
      return;
    }
    if (query instanceof Select select) {
      SelectPlan plan = new SelectPlan(select, wanted, PlanTree::isVolatile);
      for (TableFilter item : PlanTree.items(select)) {
        if (item.getTable() instanceof H2Table || item.getTable() instanceof QueryExpressionTable) {
          H2Conditions.indexConditions(item).removeIf(condition -> !condition.isAlwaysFalse());
          H2Internals.get(item, "cursor", IndexCursor.class)
              .setIndex(scan(plan, item, repeats), false);
        }
      }
    }
    bindSubqueries(PlanTree.children(query));
  }

  void bindSubqueries(Object parts) {
    PlanTree.walk(
        parts,
        node -> {
          if (node instanceof Query subquery) {
            boolean correlated = !PlanTree.columns(subquery).isEmpty();
            // H2 reuses no result that is lazy, or that it finds CURRENT_DATE or a window in.
            subquery.setNeverLazy(true);
            H2Internals.set(subquery, "cacheableChecked", true);
            H2Internals.set(subquery, "noCache", correlated);
            bind(subquery, Demand.AS_IT_IS, correlated);
          }
          return !(node instanceof Query);
        });
  }

  /** For a table in a recursive query, which H2 plans only as it runs it. */
  Index unforeseen(TableFilter item) {
    SelectPlan plan =
        new SelectPlan(
            item.getSelect(),
            Demand.AS_IT_IS,
            node ->
                PlanTree.isVolatile(node) || node instanceof Parameter || node instanceof Query);
    return unforeseen.computeIfAbsent(item, unused -> scan(plan, item, true));
  }

  private RepeatableScan scan(SelectPlan plan, TableFilter item, boolean repeats) {
    int[] places = plan.usedPlaces(item);
    boolean keeps = repeats || plan.isInner(item);
    return new RepeatableScan(
        item,
        places,
        keeps,
        keeps ? plan.lookups(item) : List.of(),
        () ->
            item.getTable() instanceof H2Table table
                ? read(table.definition(), places, plan.demandOn(item))
                : read((QueryExpressionTable) item.getTable(), places, plan.demandOn(item)));
  }

  private RowSource read(Table table, int[] places, Demand demand) {
    List<Column> columns = table.columns();
    Set<String> names =
        Arrays.stream(places).mapToObj(columns::get).map(Column::name).collect(Collectors.toSet());
    SplitRunner rows;
    try {
      Filters filters = demand.filtersOn(table);
      rows = run.read(table, names, filters, demand.readsAll(), inView, session::checkCanceled);
    } catch (InputException e) {
      throw DbException.convert(SqlErrors.of(e));
    }
    H2Values values = new H2Values(columns, places);
    return () -> {
      try {
        @Nullable Object[] row = rows.next();
        return row == null ? null : values.of(row);
      } catch (SQLException e) {
        throw DbException.convert(e);
      }
    };
  }

  private RowSource read(QueryExpressionTable table, int[] places, Demand demand) {
    // H2 shares one plan among the uses of a view or a WITH query. Each needs its own.
    forgetPlans();
    Index index = table.getScanIndex(session);
    forgetPlans();
    if (index instanceof RegularQueryExpressionIndex regular) {
      PlanBinder inner = table instanceof TableView ? new PlanBinder(session, run, true) : this;
      inner.bind(regular.getQuery(), demand, false);
    }
    Cursor rows = index.find(session, null, null, false);
    return () ->
        rows.next()
            ? Arrays.stream(places).mapToObj(rows.get()::getValue).toArray(Value[]::new)
            : null;
  }

  private void forgetPlans() {
    session.getViewIndexCache(true).clear();
    session.getViewIndexCache(false).clear();
  }
}
