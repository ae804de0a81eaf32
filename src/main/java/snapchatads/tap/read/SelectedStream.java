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
    StreamParent.ParentKind kind = table.scope().kind();
    SourceTable.Stats stats = table.stats();
    StreamColumn parent = table.scope().column();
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
            kind != StreamParent.ParentKind.NONE && stats == null && !table.habits().history(),
            kind == StreamParent.ParentKind.AD_ACCOUNT,
            table.habits().personal());
    return new SelectedStream(table, schema, replication);
  }

  public SelectedStream withParentColumn() {
    List<StreamColumn> columns =
        table.fields().stream()
            .filter(each -> columns().contains(each) || each.equals(table.scope().column()))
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
    return table.scope().kind();
  }
}
