package snapchatads.tables.entities;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLWarning;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.config.value.AccountFilter;
import snapchatads.support.NameMatcher;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.entities.ListedUnder.ListOwner;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.EntityById;
import snapchatads.tables.lists.JsonText;
import snapchatads.tables.lists.ListEndpoint;
import snapchatads.tables.lists.RawEntity;

/** Reads the rows that a table has under one parent. */
final class ListSplitReader {
  private static final String ROWS_MAY_BE_MISSING = "01S12";

  private final EntityTable table;
  private final Scan scan;
  private final EntityRowMapper mapper;
  private final ListOwner parent;
  private final Split.RowSink rows;

  // Edits shift entities from one page to the next while a list is being read.
  private final Set<UUID> sentKeys = new HashSet<>();

  ListSplitReader(
      EntityTable table, Scan scan, EntityRowMapper mapper, ListOwner parent, Split.RowSink rows) {
    this.table = table;
    this.scan = scan;
    this.mapper = mapper;
    this.parent = parent;
    this.rows = rows;
  }

  /** Reads the lists, unless the only entities that the scan wants have been fetched by id. */
  void read(Optional<List<EntityById>> fetched) throws SnapException, InterruptedException {
    if (fetched.isPresent()) {
      String column = table.parentColumn();
      for (EntityById entity : fetched.get()) {
        if (Objects.equals(entity.ids().get(column), parent.ids().get(column))) {
          send(entity.item(), idsWith(entity.ids()));
        }
      }
    } else if (table.lists().isEmpty()) {
      send(Objects.requireNonNull(parent.item()), parent.ids());
    } else {
      for (ListEndpoint list : table.lists()) {
        ListEndpoint.Link link = list.repeatedFor();
        if (link == null) {
          send(list, parent.ids());
        } else {
          sendForEach(list, link.column(), Objects.requireNonNull(link.list()));
        }
      }
    }
  }

  private void sendForEach(ListEndpoint list, String column, ListEndpoint owners)
      throws SnapException, InterruptedException {
    pages(owners, parent.ids())
        .forEach(
            parser -> {
              Map<String, String> owner = JsonText.scalars(parser);
              String id = RawEntity.idIn(owner);
              Map<String, String> ids = idsWith(Map.of(column, id));
              Optional<SnapException> refusal = pages(list, ids).refusal();
              // Only a missing role excuses an owner. Any other refusal is raised by reading.
              if (refusal.filter(SnapException::isNoAccess).isEmpty() || settingsNameParent()) {
                send(list, ids);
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
    scan.warnings().accept(new SQLWarning(message, ROWS_MAY_BE_MISSING));
  }

  private void send(ListEndpoint list, Map<String, String> ids)
      throws SnapException, InterruptedException {
    Map<String, String> context = new HashMap<>(list.parameters());
    context.putAll(ids);
    pages(list, ids).forEach(parser -> send(parser, context));
  }

  private void send(RawEntity item, Map<String, String> ids)
      throws SnapException, InterruptedException {
    try (JsonParser parser = JsonText.parser(item.json())) {
      send(parser, ids);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void send(JsonParser parser, Map<String, String> ids)
      throws IOException, SnapException, InterruptedException {
    @Nullable Object[] row = mapper.row(parser, ids);
    if (sentKeys.add(mapper.keyOf(row))) {
      rows.add(row);
    }
  }

  private CachedList pages(ListEndpoint list, Map<String, String> ids) {
    return CachedList.ofList(scan.snapshot(), table.name(), list, ids);
  }

  private Map<String, String> idsWith(Map<String, String> further) {
    Map<String, String> ids = new HashMap<>(parent.ids());
    ids.putAll(further);
    return ids;
  }
}
