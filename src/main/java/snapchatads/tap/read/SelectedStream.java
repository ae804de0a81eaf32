package snapchatads.tap.read;

import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.source.schema.SourceColumn;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;

/**
 * A table as this run sends it.
 *
 * @param replicationKey the column by which a table other than stats is read incrementally
 */
public record SelectedStream(
    SourceTable table,
    String outputName,
    List<SourceColumn> fields,
    @Nullable SourceColumn replicationKey) {
  /** The name in the state, the log and the summary. */
  public String id() {
    return table.stream();
  }

  public List<String> columns() {
    return fields.stream().map(SourceColumn::name).toList();
  }

  public boolean isFullTable() {
    return replicationKey == null && !table.isSeries();
  }

  public StreamParent.ParentKind parentKind() {
    SourceTable.ParentScope scope = table.scope();
    return scope == null ? StreamParent.ParentKind.NONE : scope.kind();
  }
}
