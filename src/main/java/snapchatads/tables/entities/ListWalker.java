package snapchatads.tables.entities;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.sql.SQLWarning;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import snapchatads.api.error.SnapException;
import snapchatads.config.value.AccountFilter;
import snapchatads.confirm.SkippedRows;
import snapchatads.support.NameMatcher;
import snapchatads.tables.Scan;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.EntityById;
import snapchatads.tables.lists.JsonText;
import snapchatads.tables.lists.ListEndpoint;
import snapchatads.tables.lists.RawEntity;

/** Visits the entities of a table's lists under one parent, each with the ids above it. */
record ListWalker(EntityTable table, Scan scan, ListedUnder.ListOwner parent) {

  /** Takes a parser that stands on the start of an entity, and leaves it on the end. */
  interface ListedVisitor {
    void visit(JsonParser parser, Map<String, String> ids)
        throws IOException, SnapException, InterruptedException;
  }

  /** Reads the lists, unless the only entities that the scan wants have been fetched by id. */
  void walk(Optional<List<EntityById>> fetched, ListedVisitor visitor)
      throws SnapException, InterruptedException {
    if (fetched.isPresent()) {
      String column = table.parentColumn();
      for (EntityById entity : fetched.get()) {
        if (Objects.equals(entity.ids().get(column), parent.ids().get(column))) {
          entity.item().parse(parser -> visitor.visit(parser, joined(parent.ids(), entity.ids())));
        }
      }
    } else if (table.lists().isEmpty()) {
      Objects.requireNonNull(parent.item()).parse(parser -> visitor.visit(parser, parent.ids()));
    } else {
      walk(visitor);
    }
  }

  void walk(ListedVisitor visitor) throws SnapException, InterruptedException {
    for (ListEndpoint list : table.lists()) {
      ListEndpoint.Link link = list.repeatedFor();
      if (link == null) {
        walk(list, parent.ids(), visitor);
      } else {
        walkForEach(list, link.column(), Objects.requireNonNull(link.list()), visitor);
      }
    }
  }

  private void walkForEach(
      ListEndpoint list, String column, ListEndpoint owners, ListedVisitor visitor)
      throws SnapException, InterruptedException {
    pages(owners, parent.ids())
        .forEach(
            parser -> {
              Map<String, String> owner = JsonText.scalars(parser);
              String id = RawEntity.idIn(owner);
              Map<String, String> ids = joined(parent.ids(), Map.of(column, id));
              Optional<SnapException> refusal = pages(list, ids).refusal();
              // Only a missing role excuses an owner. Any other refusal is raised by reading.
              if (refusal.filter(SnapException::isNoAccess).isEmpty() || settingsNameParent()) {
                walk(list, ids, visitor);
              } else {
                String kind = owners.singular().replace('_', ' ');
                warn(NameMatcher.label(kind, owner.get("name"), id), refusal.get());
              }
            });
  }

  // A sync names the parent in each query, and judges the warning by its own settings and state.
  private boolean settingsNameParent() {
    AccountFilter filter = scan.snapshot().config().accounts();
    String id = Objects.requireNonNull(parent.ids().get(table.parentColumn()));
    return filter.names(id) || filter.namedOrganizations().contains(id);
  }

  private void warn(String owner, SnapException refusal) {
    String message =
        "Skipped %s for %s of %s: %s"
            .formatted(table.name(), owner, parent.label(), refusal.getMessage());
    scan.warnings().accept(new SQLWarning(message, SkippedRows.MISSING_ROLE));
  }

  private void walk(ListEndpoint list, Map<String, String> ids, ListedVisitor visitor)
      throws SnapException, InterruptedException {
    Map<String, String> context = joined(list.parameters(), ids);
    pages(list, ids).forEach(parser -> visitor.visit(parser, context));
  }

  private CachedList pages(ListEndpoint list, Map<String, String> ids) {
    return CachedList.ofList(scan.snapshot(), table.name(), list, ids);
  }

  static Map<String, String> joined(Map<String, String> ids, Map<String, String> further) {
    Map<String, String> all = new HashMap<>(ids);
    all.putAll(further);
    return all;
  }
}
