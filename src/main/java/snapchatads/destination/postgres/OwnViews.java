package snapchatads.destination.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static snapchatads.destination.postgres.PostgresText.literal;
import static snapchatads.destination.postgres.PostgresText.quoted;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.slf4j.LoggerFactory;
import snapchatads.row.ViewDefinition;

/**
 * The views that the tap makes in a schema, over the tables that any job has loaded. One is known
 * by a mark in its comment. It is replaced in place and only when it must be, so that grants and
 * the views on top of it stay, and its readers hold up no load.
 */
record OwnViews(String schema, List<ViewDefinition> views) {
  private static final String MARK = " Kept up to date by load while this comment stays: ";

  private static final String COLUMNS =
      """
      SELECT c.relname, a.attname, c.oid || '.' || a.attnum
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      JOIN pg_catalog.pg_constraint k ON k.conrelid = c.oid AND k.conname = ?
      JOIN pg_catalog.pg_attribute a ON a.attrelid = c.oid AND NOT a.attisdropped
      WHERE n.nspname = ?
      """;
  private static final String COMMENT =
      """
      SELECT CASE WHEN c.relkind = 'v' THEN obj_description(c.oid, 'pg_class') END
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE n.nspname = ? AND c.relname = ?
      """;

  void update(PostgresSession session) throws SQLException, IOException {
    session.takeTurn(schema);
    session.execute("SET LOCAL lock_timeout = '10s'; SET LOCAL search_path = " + quoted(schema));
    Map<String, Map<String, String>> places = new HashMap<>();
    for (List<String> column :
        session.query(
            COLUMNS,
            row -> List.of(row.getString(1), row.getString(2), row.getString(3)),
            OwnTable.MARK,
            PostgresText.name(schema))) {
      places
          .computeIfAbsent(column.get(0), table -> new HashMap<>())
          .put(column.get(1), column.get(2));
    }
    Map<String, Set<String>> columns = new HashMap<>();
    places.forEach((table, byName) -> columns.put(table, byName.keySet()));
    for (ViewDefinition view : ViewDefinition.possible(views, columns)) {
      // A view follows a table or column that is renamed, and must come back to the new one.
      StringBuilder version = new StringBuilder(view.select());
      view.needs()
          .forEach(
              (table, needed) ->
                  needed.forEach(
                      name ->
                          version.append(' ').append(requireNonNull(places.get(table)).get(name))));
      String comment =
          view.description() + MARK + UUID.nameUUIDFromBytes(version.toString().getBytes(UTF_8));
      if (session
          .query(COMMENT, row -> "" + row.getString(1), PostgresText.name(schema), view.name())
          .stream()
          .allMatch(old -> old.contains(MARK) && !old.equals(comment))) {
        replace(session, view, comment);
      }
    }
  }

  /** The rows are loaded by now, so a view that cannot be had does not fail the run. */
  private void replace(PostgresSession session, ViewDefinition view, String comment)
      throws SQLException {
    String name = quoted(schema) + "." + quoted(view.name());
    List<String> statements = new ArrayList<>();
    statements.add("CREATE OR REPLACE VIEW " + name + " AS " + view.select());
    statements.add("COMMENT ON VIEW " + name + " IS " + literal(comment));
    view.columns()
        .forEach(
            (column, text) ->
                statements.add(
                    "COMMENT ON COLUMN %s.%s IS %s".formatted(name, column, literal(text))));
    session.execute("SAVEPOINT next_view");
    try {
      session.execute(String.join(";", statements));
    } catch (SQLException e) {
      session.execute("ROLLBACK TO next_view");
      LoggerFactory.getLogger(OwnViews.class)
          .warn(
              "The view {} is not up to date, and the next run tries again. PostgreSQL says: {}",
              view.name(),
              String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
  }
}
