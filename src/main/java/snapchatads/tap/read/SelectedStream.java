package snapchatads.tap.read;

import java.util.List;
import snapchatads.destination.StreamSchema;
import snapchatads.row.StreamColumn;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;

/** A table as this run sends it. */
public record SelectedStream(SourceTable table, StreamSchema schema, Replication replication) {
  public static SelectedStream of(
      SourceTable table, String outputName, List<StreamColumn> columns, Replication replication) {
    SourceTable.ParentScope scope = table.scope();
    SourceTable.Stats stats = table.stats();
    StreamColumn parent = scope == null ? null : scope.column();
    StreamSchema schema =
        new StreamSchema(
            table.stream(),
            outputName,
            table.description(),
            columns,
            table.keys(),
            parent != null && columns.contains(parent) ? parent : null,
            stats == null ? null : stats.start(),
            replication.bookmarkColumn(),
            replication.bookmarkColumn() == null && !table.habits().history(),
            // Old stats still join to an entity.
            scope != null && stats == null && !table.habits().history(),
            scope != null && scope.kind() == StreamParent.ParentKind.AD_ACCOUNT,
            table.habits().personal());
    return new SelectedStream(table, schema, replication);
  }

  public SelectedStream withParentColumn() {
    SourceTable.ParentScope scope = table.scope();
    List<StreamColumn> columns =
        table.fields().stream()
            .filter(
                each -> columns().contains(each) || (scope != null && each.equals(scope.column())))
            .toList();
    return of(table, schema.name(), columns, replication);
  }

  /** The name in the state, the log and the summary. */
  public String id() {
    return table.stream();
  }

  public List<StreamColumn> columns() {
    return schema.columns();
  }

  public List<String> columnNames() {
    return columns().stream().map(StreamColumn::name).toList();
  }

  public StreamParent.ParentKind parentKind() {
    SourceTable.ParentScope scope = table.scope();
    return scope == null ? StreamParent.ParentKind.NONE : scope.kind();
  }
}
