package snapchatads.tables.entities;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.api.SnapException;
import snapchatads.calendar.Granularity;
import snapchatads.tables.Column;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Part;
import snapchatads.tables.Scan;
import snapchatads.tables.Table;

/**
 * A table of things that Snap lists.
 *
 * @param lists where the rows come from; with none, they are the parents themselves
 */
record EntityTable(
    String name,
    String description,
    Parents parents,
    List<Endpoint> lists,
    List<String> key,
    boolean selectedByDefault,
    List<Field> fields)
    implements Table {

  static final Column OTHER_FIELDS =
      new Column(
          "other_fields",
          ColumnType.JSON,
          Column.Role.VALUE,
          "Fields that have no column, and values that do not fit theirs.");

  /** Begins a definition. The key is {@code id} unless it says otherwise. */
  static Builder table(String name, String description) {
    return new Builder(name, description);
  }

  /** A definition up to its columns. */
  static final class Builder {
    private final String name;
    private final String description;
    private Parents parents = Parents.NONE;
    private List<Endpoint> lists = List.of();
    private List<String> key = List.of("id");
    private boolean selectedByDefault;

    private Builder(String name, String description) {
      this.name = name;
      this.description = description;
    }

    Builder under(Parents parents, Endpoint... lists) {
      this.parents = parents;
      this.lists = List.of(lists);
      return this;
    }

    Builder rowForEach(Parents parents) {
      return under(parents);
    }

    Builder key(String... columns) {
      key = List.of(columns);
      return this;
    }

    Builder selectedByDefault() {
      selectedByDefault = true;
      return this;
    }

    EntityTable columns(Fields... columns) {
      return new EntityTable(
          name,
          description,
          parents,
          lists,
          key,
          selectedByDefault,
          Fields.group(columns).fields());
    }
  }

  @Override
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (Field field : fields) {
      Column.Role role = key.contains(field.name()) ? Column.Role.KEY : Column.Role.VALUE;
      columns.add(new Column(field.name(), field.type(), role, field.description()));
    }
    columns.add(OTHER_FIELDS);
    return columns;
  }

  @Override
  public Scope scope() {
    return parents.scope();
  }

  @Override
  public @Nullable String scopeColumn() {
    return scope() == Scope.NONE ? null : parentColumn();
  }

  @Override
  public @Nullable Granularity granularity() {
    return null;
  }

  @Override
  public List<Part> plan(Scan scan) throws SnapException, InterruptedException {
    Optional<Set<String>> ids = scan.filters().texts("id");
    Optional<List<Fetched>> fetched =
        ids.isPresent() && lists.size() == 1
            ? Fetched.all(scan.snapshot(), name, lists.get(0), ids.get())
            : Optional.empty();
    Optional<Set<String>> holders = fetched.map(all -> Fetched.owners(all, parentColumn()));
    RowMaker maker = new RowMaker(name, fields, key, scan);
    List<Part> parts = new ArrayList<>();
    for (Parent parent : parents.covered(scan, parentColumn(), holders)) {
      Part.Reader reader = rows -> new PartReader(this, scan, maker, parent, rows).read(fetched);
      parts.add(new Part(parent.label(), parent.named(), reader));
    }
    return parts;
  }

  String parentColumn() {
    return lists.isEmpty() ? "id" : parents.column();
  }
}
