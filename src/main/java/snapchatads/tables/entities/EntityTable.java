package snapchatads.tables.entities;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.tables.Column;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.Table;
import snapchatads.tables.entities.ListedUnder.ListOwner;
import snapchatads.tables.lists.EntityById;
import snapchatads.tables.lists.ListEndpoint;

/**
 * A table of things that Snap lists.
 *
 * @param lists where the rows come from; with none, the follow-ups, or else they are the parents
 *     themselves
 */
public record EntityTable(
    String name,
    String description,
    ListedUnder parents,
    List<ListEndpoint> lists,
    List<FollowUp> followUps,
    List<String> key,
    boolean selectedByDefault,
    Optional<RequestCost> onRequest,
    boolean isHistory,
    int keptDays,
    @Nullable String loggedEntityColumn,
    List<EntityColumn> fields)
    implements Table {

  static final Column OTHER_FIELDS =
      Column.value(
          "other_fields",
          ColumnType.JSON,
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
    private List<FollowUp> followUps = List.of();
    private boolean selectedByDefault;
    private boolean isHistory;
    private int keptDays;
    private @Nullable String loggedEntityColumn;
    private Optional<RequestCost> onRequest = Optional.empty();

    private Builder(String name, String description) {
      this.name = name;
      this.description = description;
    }

    /** The ids that the lists need say what the rows are listed under. */
    public Builder listedAt(ListEndpoint... lists) {
      this.lists = List.of(lists);
      parents = ListedUnder.neededBy(lists[0]);
      return this;
    }

    public Builder rowForEach(ListedUnder parents) {
      this.parents = parents;
      return this;
    }

    /** The entities are all listed under the same kind of parent. */
    public Builder askedOf(FollowUp... followUps) {
      this.followUps = List.of(followUps);
      parents = followUps[0].entities().parents();
      return this;
    }

    public Builder key(String... columns) {
      key = List.of(columns);
      return this;
    }

    public Builder selectedByDefault() {
      selectedByDefault = true;
      return this;
    }

    /** On request, at the cost of its follow-ups. */
    public Builder onRequest() {
      onRequest =
          Optional.of(
              (scan, account) ->
                  (double) FollowUpWalker.under(account, name, followUps, scan).requests());
      return this;
    }

    public Builder history() {
      isHistory = true;
      return this;
    }

    /** A history with a {@code date}, of which Snap keeps so many days. */
    public Builder keptFor(int days) {
      keptDays = days;
      return history();
    }

    /** A history that grows only when the entity of a follow-up changes. */
    public Builder logOf(String column) {
      loggedEntityColumn = column;
      return history();
    }

    public EntityTable columns(EntityColumns... columns) {
      List<EntityColumn> fields = EntityColumns.group(columns).fields();
      return new EntityTable(
          name,
          description,
          parents,
          lists,
          followUps,
          key,
          selectedByDefault,
          onRequest,
          isHistory,
          keptDays,
          loggedEntityColumn,
          fields);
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
    return parents.scope;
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
    Optional<Set<String>> holders =
        (followUps.isEmpty() ? fetched : namedEntities(scan))
            .map(all -> EntityById.owners(all, parentColumn()));
    EntityRowMapper mapper = new EntityRowMapper(name, fields, key, scan);
    List<Split> parts = new ArrayList<>();
    for (ListOwner parent : parents.covered(scan, parentColumn(), holders)) {
      Split.SplitReader reader =
          followUps.isEmpty()
              ? rows -> new ListWalker(this, scan, parent).walk(fetched, mapper.distinctRows(rows))
              : rows ->
                  new FollowUpReader(
                          new FollowUpWalker(name, followUps, scan, parent), mapper, rows)
                      .read();
      parts.add(new Split(parent.label(), parent.named(), reader));
    }
    return parts;
  }

  /** The entities that a scan names without their parent, if Snap gives them all as one kind. */
  private Optional<List<EntityById>> namedEntities(Scan scan)
      throws SnapException, InterruptedException {
    for (FollowUp followUp : followUps) {
      Optional<Set<String>> ids = scan.filters().texts(followUp.column());
      if (ids.isPresent()
          && followUp.passes(scan.filters())
          && scan.filters().texts(parentColumn()).isEmpty()) {
        EntityTable entities = followUp.entities();
        Optional<List<EntityById>> found =
            EntityById.all(scan.snapshot(), entities.name(), entities.lists().get(0), ids.get());
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  String parentColumn() {
    return lists.isEmpty() && followUps.isEmpty() ? "id" : parents.column;
  }
}
