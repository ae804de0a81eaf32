package snapchatads.tap;

import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.tap.source.Field;
import snapchatads.tap.source.Parent;
import snapchatads.tap.source.SourceTable;

/**
 * A table as this run sends it.
 *
 * @param replicationKey the column by which a table other than stats is read incrementally
 */
record SelectedStream(
    SourceTable table, String outputName, List<Field> fields, @Nullable Field replicationKey) {
  /** The name in the state, the log and the summary. */
  String id() {
    return table.stream();
  }

  List<String> columns() {
    return fields.stream().map(Field::name).toList();
  }

  boolean isFullTable() {
    return replicationKey == null && !table.isSeries();
  }

  Parent.Kind parentKind() {
    SourceTable.Scope scope = table.scope();
    return scope == null ? Parent.Kind.NONE : scope.kind();
  }
}
