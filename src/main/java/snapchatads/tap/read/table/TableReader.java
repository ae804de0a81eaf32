package snapchatads.tap.read.table;

import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.accounts.MissingRole;
import snapchatads.confirm.SkippedRows;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.TimeSpan;
import snapchatads.row.StreamColumn;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.read.StreamReader;

/** Reads a table under one parent as a single slice, and checks the keys of its rows. */
abstract class TableReader implements StreamReader {

  final ReadContext context;
  private volatile boolean complete;

  TableReader(ReadContext context) {
    this.context = context;
  }

  /** The queries for those of these rows that are wanted. */
  List<Select> narrow(Select all) {
    return List.of(all);
  }

  /** Where the rows that were not read are gone. Of history, none is. */
  List<TimeSpan> replaced() {
    return List.of();
  }

  abstract void saveBookmark();

  void saw(@Nullable Object[] row) {}

  @Override
  public List<Runnable> slices() {
    return List.of(this::read);
  }

  void read() {
    KeyCheck keys = new KeyCheck(context.stream().table(), context.stream().columns());
    Select.RowFilter check =
        row -> {
          keys.check(row);
          saw(row);
          return true;
        };
    List<SQLWarning> warnings = new ArrayList<>();
    try (SliceWriter writer = context.begin(null)) {
      for (Select all : queries(context.stream().columns())) {
        narrow(all).forEach(query -> warnings.addAll(context.copy(query, writer, check)));
      }
      warnings.forEach(this::report);
      boolean onlyAdds =
          context.stream().table().habits().history()
              || warnings.stream().anyMatch(SkippedRows::areNamedBy);
      context.finish(writer, onlyAdds ? List.of() : replaced());
    }
    complete = warnings.stream().noneMatch(SkippedRows::areNamedBy);
  }

  private void report(SQLWarning warning) {

    if (SkippedRows.MISSING_ROLE.equals(warning.getSQLState())
        && !MissingRole.excusesRefusal(context.parent().named(), context.bookmark().isObject())) {
      context.fail(String.valueOf(warning.getMessage()));
    } else {
      context.warn(warning);
    }
  }

  final List<Select> queries(List<StreamColumn> columns) {
    SourceTable table = context.stream().table();
    return context.source().dialect().under(table, Select.of(table, columns, context.parent()));
  }

  @Override
  public void save() {
    if (complete) {
      saveBookmark();
    }
  }
}
