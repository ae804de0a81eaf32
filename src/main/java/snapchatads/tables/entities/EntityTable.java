package snapchatads.tables.entities;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.tables.Column;
import snapchatads.tables.ColumnType;
import snapchatads.tables.RequestCost;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.Table;
import snapchatads.tables.entities.ListedUnder.ListOwner;
import snapchatads.tables.lists.EntityById;
import snapchatads.tables.lists.ListEndpoint;

/**
 * A table of things that Snap lists.
 *
 * @param lists where the rows come from; with none, they are the parents themselves
 */
public record EntityTable(
    String name,
    String description,
    ListedUnder parents,
    List<ListEndpoint> lists,
    List<String> key,
    boolean selectedByDefault,
    Optional<RequestCost> onRequest,
    List<EntityColumn> fields)
    implements Table {

  static final Column OTHER_FIELDS =
      new Column(
          "other_fields",
          ColumnType.JSON,
          Column.Role.VALUE,
          "Fields that have no column, and values that do not fit theirs.");

  /** Begins a definition. The key is {@code id} unless it says otherwise. */
  public static Builder table(String name, String description) {
    return new Builder(name, description);
  }

  /** A definition up to its columns. */
  public static final class Builder {
    private final String name;
    private final String description;
    private ListedUnder parents = ListedUnder.NONE;
    private List<ListEndpoint> lists = List.of();
    private List<String> key = List.of("id");
    private boolean selectedByDefault;
    private Optional<RequestCost> onRequest = Optional.empty();

    private Builder(String name, String description) {
      this.name = name;
      this.description = description;
    }

    public Builder under(ListedUnder parents, ListEndpoint... lists) {
      this.parents = parents;
      this.lists = List.of(lists);
      return this;
    }

    public Builder rowForEach(ListedUnder parents) {
      return under(parents);
    }

    public Builder key(String... columns) {
      key = List.of(columns);
      return this;
    }

    public Builder selectedByDefault() {
      selectedByDefault = true;
      return this;
    }

    public Builder onRequest(RequestCost cost) {
      onRequest = Optional.of(cost);
      return this;
    }

    public EntityTable columns(EntityColumns... columns) {
      List<EntityColumn> fields = EntityColumns.group(columns).fields();
      return new EntityTable(
          name, description, parents, lists, key, selectedByDefault, onRequest, fields);
    }
  }

  @Override
  public List<Column> columns() {
    List<Column> columns = new ArrayList<>();
    for (EntityColumn field : fields) {
      Column.Role role = key.contains(field.name()) ? Column.Role.KEY : Column.Role.VALUE;
      columns.add(new Column(field.name(), field.type(), role, field.description()));
    }
    columns.add(OTHER_FIELDS);
    return columns;
  }

  @Override
  public TableScope scope() {
    return parents.scope();
  }

  @Override
  public @Nullable String scopeColumn() {
    return scope() == TableScope.NONE ? null : parentColumn();
  }

  @Override
  public List<Split> plan(Scan scan) throws SnapException, InterruptedException {
    Optional<Set<String>> ids = scan.filters().texts("id");
    Optional<List<EntityById>> fetched =
        ids.isPresent() && lists.size() == 1
            ? EntityById.all(scan.snapshot(), name, lists.get(0), ids.get())
            : Optional.empty();
    Optional<Set<String>> holders = fetched.map(all -> EntityById.owners(all, parentColumn()));
    EntityRowMapper mapper = new EntityRowMapper(name, fields, key, scan);
    List<Split> parts = new ArrayList<>();
    for (ListOwner parent : parents.covered(scan, parentColumn(), holders)) {
      Split.SplitReader reader =
          rows -> new ListSplitReader(this, scan, mapper, parent, rows).read(fetched);
      parts.add(new Split(parent.label(), parent.named(), reader));
    }
    return parts;
  }

  String parentColumn() {
    return lists.isEmpty() ? "id" : parents.column();
  }
}
