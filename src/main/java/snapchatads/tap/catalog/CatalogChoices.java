package snapchatads.tap.catalog;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import snapchatads.row.StreamColumn;
import snapchatads.singer.CatalogEntry;
import snapchatads.source.schema.SourceTable;
import snapchatads.support.NameMatcher;
import snapchatads.tap.read.Replication;
import snapchatads.tap.read.stats.ByWindow;
import snapchatads.tap.read.table.ByChangedEntity;
import snapchatads.tap.read.table.ByReplicationKey;
import snapchatads.tap.read.table.ExpiringHistory;
import snapchatads.tap.read.table.WholeTable;

/**
 * The key and the way of replicating that a catalog asks for: honoured, or answered with the
 * reason.
 */
record CatalogChoices(CatalogEntry entry, Consumer<String> warnings, Consumer<String> problems) {
  private static final String FULL_TABLE = "FULL_TABLE";
  private static final String INCREMENTAL = "INCREMENTAL";

  /** Each says as much as the other. singer-io's catalog has the last. */
  private static final Set<String> DAY_COLUMNS = Set.of("start_time", "date", "end_time");

  static Replication usualReplication(SourceTable table) {
    if (table.habits().keptDays() > 0) {
      return new ExpiringHistory(table);
    }
    StreamColumn loggedEntity = table.habits().loggedEntity();
    if (loggedEntity != null) {
      return new ByChangedEntity(table, loggedEntity);
    }
    return table.stats() == null
        ? new WholeTable(table)
        : new ByWindow(
            table.stats(), table.isSeries() ? ByWindow.DaysToRead.DUE : ByWindow.DaysToRead.ALL);
  }

  SourceTable keyed(SourceTable table) {
    List<String> own = table.keys().stream().map(StreamColumn::name).toList();
    List<String> asked = entry.keyOtherThan(own);
    if (asked.isEmpty()) {
      return table;
    }
    List<StreamColumn> columns =
        asked.stream().flatMap(name -> table.field(name).stream()).toList();
    String subject =
        "The catalog gives %s the key %s".formatted(entry.id(), String.join(", ", asked));
    String keeps = " It keeps its own: " + String.join(", ", own) + ".";
    if (columns.size() < asked.size()) {
      problems.accept(subject + ", which names a column that does not exist.");
    } else if (table.keys().containsAll(columns)) {
      warnings.accept(subject + ", under which a target would merge rows." + keeps);
    } else if (table.scope().equals(SourceTable.ParentScope.NONE)) {
      return table.keyedBy(columns);
    } else if (columns.containsAll(table.keys())) {
      warnings.accept(
          subject + ", whose further columns can change, and would then double a row." + keeps);
    } else {
      problems.accept(
          subject
              + ", but its rows are told apart and replaced by "
              + String.join(", ", own)
              + ". Remove that key from the catalog.");
    }
    return table;
  }

  private void passOver(String key, String reason) {
    warnings.accept(
        "The catalog gives %s the replication key %s, but %s.".formatted(entry.id(), key, reason));
  }

  Replication replication(SourceTable table) {
    Optional<String> name = entry.replicationKey();
    if (table.habits().keptDays() > 0) {
      name.filter(key -> !DAY_COLUMNS.contains(key))
          .ifPresent(key -> passOver(key, "each run reads all days that Snap keeps"));
      return usualReplication(table);
    }
    boolean isLog = table.habits().loggedEntity() != null;
    String method =
        entry
            .replicationMethod()
            .orElse(name.isPresent() || table.isSeries() || isLog ? INCREMENTAL : FULL_TABLE);
    if (method.equals(FULL_TABLE)) {
      return table.stats() == null
          ? new WholeTable(table)
          : new ByWindow(table.stats(), ByWindow.DaysToRead.ALL);
    }
    Optional<StreamColumn> key = table.field(name.orElse(WholeTable.USUAL_KEY));
    if (!method.equals(INCREMENTAL)) {
      problems.accept(
          "The catalog asks for %s on %s. Use FULL_TABLE or INCREMENTAL."
              .formatted(method, entry.id()));
    } else if (isLog) {
      name.ifPresent(given -> passOver(given, "it is read by the entities that changed"));
    } else if (table.isSeries()) {
      if (name.isPresent()
          && !DAY_COLUMNS.contains(name.get())
          && !key.equals(Optional.ofNullable(Objects.requireNonNull(table.stats()).start()))) {
        passOver(name.get(), "stats are read by their days");
      }
    } else if (table.stats() != null) {
      warnings.accept(entry.id() + " holds totals, which all change, so it is read in full.");
    } else if (key.isPresent()) {
      return new ByReplicationKey(table, key.get());
    } else if (name.isPresent()) {
      problems.accept(
          "The replication key %s is no column of %s.%s"
              .formatted(
                  name.get(), entry.id(), NameMatcher.suggest(name.get(), table.columnNames())));
    } else {
      warnings.accept(
          entry.id() + " has no updated_at and no replication key, so it is read in full.");
    }
    return usualReplication(table);
  }
}
