package snapchatads.tables.entities;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.entities.ListedUnder.ListOwner;
import snapchatads.tables.lists.EntityById;
import snapchatads.tables.lists.JsonText;
import snapchatads.tables.lists.RawEntity;

/** Reads the rows that a table has under one parent. */
final class ListSplitReader {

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
          send(entity.item(), ListWalker.joined(parent.ids(), entity.ids()));
        }
      }
    } else if (table.lists().isEmpty()) {
      send(Objects.requireNonNull(parent.item()), parent.ids());
    } else {
      new ListWalker(table, scan, parent).walk(this::send);
    }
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
}
