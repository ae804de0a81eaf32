package snapchatads.driver.h2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.h2.engine.SessionLocal;
import org.h2.expression.condition.Comparison;
import org.h2.index.Cursor;
import org.h2.index.IndexCondition;
import org.jspecify.annotations.Nullable;
import snapchatads.tables.Column;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Filters;
import snapchatads.tables.Filters.Filter;
import snapchatads.tables.Table;

/**
 * One use of a table in one execution. H2 scans an inner table again for each outer row; this reads
 * it once. Conditions that hold throughout narrow the requests, and equalities that change from row
 * to row are looked up in the rows kept.
 */
final class RepeatableScan {
  private final ScanIndex index;
  private final StatementRun execution;
  private final Table table;
  private final RowCursor.RowShape shape;
  private final List<Column> columns;
  private final List<Column> used;
  private final Map<IndexCondition, Filter> steady = new HashMap<>();
  private final List<IndexCondition> lookups = new ArrayList<>();
  private @Nullable KeptRows rows;

  RepeatableScan(ScanIndex index, StatementRun execution) {
    this.index = index;
    this.execution = execution;
    this.table = index.source().definition();
    this.columns = table.columns();
    int[] places = index.usedPlaces();
    this.used = Arrays.stream(places).mapToObj(columns::get).toList();
    ColumnType[] types = used.stream().map(Column::type).toArray(ColumnType[]::new);
    this.shape = new RowCursor.RowShape(columns.size(), places, types);
  }

  Cursor open(SessionLocal session) {
    if (rows == null) {
      sortConditions(session);
      boolean repeats = index.isInner() || !lookups.isEmpty();
      rows = read(repeats ? Long.MAX_VALUE : execution.spareValues());
    } else {
      // H2 reuses a subquery's result only when it is not lazy. The outer query has started by now.
      session.setLazyQueryExecution(false);
      if (dropUnsteady(session) || !rows.keepsAll()) {
        rows.stop();
        rows = read(Long.MAX_VALUE);
      }
    }
    List<Integer> keyPlaces = new ArrayList<>();
    List<Object> key = new ArrayList<>();
    for (IndexCondition condition : lookups) {
      Filter filter = filter(condition, session);
      if (filter != null) {
        keyPlaces.add(condition.getColumn().getColumnId());
        key.add(filter.values().get(0));
      }
    }
    return new RowCursor(shape, key.isEmpty() ? rows.all() : rows.find(keyPlaces, key));
  }

  private void sortConditions(SessionLocal session) {
    for (IndexCondition condition : index.conditions()) {
      if (H2Conditions.dependsOnOtherRows(condition)) {
        lookUp(condition);
      } else if (!index.isInner() || condition.getCompareType() != Comparison.IN_QUERY) {
        Filter filter = filter(condition, session);
        if (filter != null) {
          steady.put(condition, filter);
        }
      }
    }
  }

  /** A join reaches into a derived table as a parameter, which only shows by changing. */
  private boolean dropUnsteady(SessionLocal session) {
    List<IndexCondition> changed =
        steady.keySet().stream()
            .filter(each -> !Objects.equals(steady.get(each), filter(each, session)))
            .toList();
    changed.forEach(steady::remove);
    changed.forEach(this::lookUp);
    return !changed.isEmpty();
  }

  private void lookUp(IndexCondition condition) {
    if (H2Conditions.isEquality(condition)) {
      lookups.add(condition);
    }
  }

  private @Nullable Filter filter(IndexCondition condition, SessionLocal session) {
    Column column = columns.get(condition.getColumn().getColumnId());
    return H2Conditions.filter(condition, column, session);
  }

  private KeptRows read(long mostValuesKept) {
    Set<String> names = used.stream().map(Column::name).collect(Collectors.toSet());
    Filters filters = new Filters(List.copyOf(steady.values()));
    return new KeptRows(
        execution.read(table, names, filters, index.readsAll()), shape.places(), mostValuesKept);
  }
}
