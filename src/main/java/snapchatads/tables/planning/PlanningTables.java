package snapchatads.tables.planning;

import static snapchatads.tables.Column.text;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import snapchatads.tables.Column;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Table;
import snapchatads.tables.entities.AskedEntity;
import snapchatads.tables.entities.EntityTable;
import snapchatads.tables.entities.FollowUpWalker;
import snapchatads.tables.lists.CellParser;
import snapchatads.tables.stats.StatsSystemTable;

/**
 * The system tables by which a sync finds out what to ask for, and {@code check} what that costs.
 */
public final class PlanningTables {
  private static final String TABLE_NAME = "TableName";

  /** How long a log may lag behind its entity, and how far this host's clock may be off. */
  private static final Duration SETTLING = Duration.ofHours(1);

  /**
   * Snap does not promise that each change moves updated_at, so those that matter most count too.
   */
  private static final Pattern VERSIONED =
      Pattern.compile("updated_at|deleted|name|status|.*_micro");

  private PlanningTables() {}

  public static List<Table> describing(List<Table> tables) {
    return List.of(costs(tables), loggedEntities(tables));
  }

  private static Table costs(List<Table> tables) {
    List<Column> columns =
        List.of(
            text(TABLE_NAME, ""),
            text("ad_account_id", ""),
            Column.value("Requests", ColumnType.INTEGER, ""));
    return new StatsSystemTable(
        "sys_costs",
        "About how many requests the first sync of a table on request takes for an account.",
        columns,
        (scan, account, rows) -> {
          for (Table table : StatsSystemTable.asked(Table.class, tables, scan)) {
            if (table.onRequest().isPresent()) {
              long requests = (long) Math.ceil(table.onRequest().get().requests(scan, account));
              rows.add(new Object[] {table.name(), account.id(), requests});
            }
          }
        });
  }

  private static Table loggedEntities(List<Table> tables) {
    return new StatsSystemTable(
        "sys_logged_entities",
        "The entities that a log is about. One whose Version is the same, and not null, has no new entries.",
        List.of(
            text(TABLE_NAME, ""),
            text("ad_account_id", ""),
            text("EntityId", ""),
            text("Version", "")),
        (scan, account, rows) -> {
          for (EntityTable log : StatsSystemTable.asked(EntityTable.class, tables, scan)) {
            if (log.loggedEntityColumn() != null) {
              FollowUpWalker.under(account, log.name(), log.followUps(), scan)
                  .walk(
                      entity ->
                          rows.add(
                              new @Nullable Object[] {
                                log.name(), account.id(), entity.id(), version(entity)
                              }));
            }
          }
        });
  }

  private static @Nullable String version(AskedEntity entity) {
    Instant updated = CellParser.instant(entity.json().path("updated_at").asText());
    if (updated == null || updated.plus(SETTLING).isAfter(entity.scan().snapshot().now())) {
      return null;
    }
    return entity
        .json()
        .propertyStream()
        .filter(field -> VERSIONED.matcher(field.getKey()).matches())
        .map(field -> field.getKey() + "=" + field.getValue().asText())
        .sorted()
        .collect(Collectors.joining(" "));
  }
}
