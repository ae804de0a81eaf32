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

    public Builder under(ListedUnder parents, ListEndpoint... lists) {
      this.parents = parents;
      this.lists = List.of(lists);
      return this;
    }

    public Builder rowForEach(ListedUnder parents) {
      return under(parents);
    }

    /** The entities are all listed under the same kind of parent. */
    public Builder askedOf(FollowUp... followUps) {
      this.followUps = List.of(followUps);
      return under(followUps[0].entities().parents());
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

    /** On request, at the cost of its follow-ups. */
    public Builder onRequest() {
      return onRequest(
          (scan, account) ->
              (double) FollowUpWalker.under(account, name, followUps, scan).requests());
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
    Optional<Set<String>> holders =
        (followUps.isEmpty() ? fetched : namedEntities(scan))
            .map(all -> EntityById.owners(all, parentColumn()));
    EntityRowMapper mapper = new EntityRowMapper(name, fields, key, scan);
    List<Split> parts = new ArrayList<>();
    for (ListOwner parent : parents.covered(scan, parentColumn(), holders)) {
      Split.SplitReader reader =
          followUps.isEmpty()
              ? rows -> new ListSplitReader(this, scan, mapper, parent, rows).read(fetched)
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
    return lists.isEmpty() && followUps.isEmpty() ? "id" : parents.column();
  }
}
