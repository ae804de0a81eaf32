package snapchatads.driver.h2;

import java.util.function.Function;
import org.h2.engine.SessionLocal;
import org.h2.index.Index;
import org.h2.schema.Schema;
import org.h2.table.TableType;
import org.h2.table.VirtualTable;
import snapchatads.tables.Column;
import snapchatads.tables.Table;

/** One of our tables as H2 sees it. Every plan gets an index of its own, so plans share nothing. */
final class H2Table extends VirtualTable {
  private final Table table;
  private final Function<SessionLocal, PlanBinder> binders;

  H2Table(Schema schema, Table table, Function<SessionLocal, PlanBinder> binders) {
    super(schema, schema.getDatabase().allocateObjectId(), table.name());
    this.table = table;
    this.binders = binders;
    setComment(table.description());
    setColumns(
        table.columns().stream().map(H2Table::sqlColumn).toArray(org.h2.table.Column[]::new));
  }

  private static org.h2.table.Column sqlColumn(Column column) {
    var sql = new org.h2.table.Column(column.name(), H2Values.type(column.type()));
    sql.setComment(column.description());
    sql.setNullable(column.role() != Column.Role.KEY);
    return sql;
  }

  Table definition() {
    return table;
  }

  @Override
  public Index getScanIndex(SessionLocal session) {
    return new PlanningIndex(this, binders);
  }

  @Override
  public TableType getTableType() {
    return TableType.TABLE;
  }

  // Within one execution, H2 may reuse the result of a subquery.
  @Override
  public long getMaxDataModificationId() {
    return 0;
  }

  @Override
  public boolean isDeterministic() {
    return true;
  }

  @Override
  public boolean canGetRowCount(SessionLocal session) {
    return false;
  }

  @Override
  public long getRowCount(SessionLocal session) {
    throw new UnsupportedOperationException();
  }

  /** Only the order matters: in a join the larger table should stream, and the smaller be kept. */
  @Override
  public long getRowCountApproximation(SessionLocal session) {
    return table.granularity() == null ? 1_000 : 1_000_000;
  }
}
