package snapchatads.destination.postgres;

import static snapchatads.destination.postgres.PostgresText.literal;
import static snapchatads.destination.postgres.PostgresText.quoted;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import snapchatads.destination.DestinationException;
import snapchatads.json.Json;
import snapchatads.support.NameMatcher;

/**
 * A table that the tap makes. It is known by a constraint whose comment holds the format and the
 * layout. That mark goes through a dump with the table, and ends with it.
 */
record OwnTable(String schema, String name) {
  static final String MARK = "tap_snapchat_ads";
  private static final int FORMAT = 1;

  private static final String DESCRIBE =
      """
      SELECT coalesce((SELECT obj_description(oid, 'pg_constraint') FROM pg_catalog.pg_constraint
                       WHERE conrelid = c.oid AND conname = ?), ''),
        ARRAY(SELECT attname::text FROM pg_catalog.pg_attribute WHERE attrelid = c.oid)
      FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
      WHERE n.nspname = ? AND c.relname = ?
      """;

  /** What the database has. The columns include those that others added. */
  record ExistingTable(JsonNode mark, List<String> columns) {
    boolean has(String column) {
      return columns.contains(PostgresText.name(column));
    }
  }

  String sql() {
    return quoted(schema) + "." + quoted(name);
  }

  /** For a message. */
  String place() {
    return "table " + NameMatcher.shown(schema) + "." + NameMatcher.shown(PostgresText.name(name));
  }

  /** Refuses anything of this name that the tap cannot take for its own. */
  Optional<ExistingTable> find(PostgresSession session) throws SQLException, IOException {
    Optional<ExistingTable> found =
        session
            .query(
                DESCRIBE,
                row ->
                    new ExistingTable(
                        json(row.getString(1)), List.of((String[]) row.getArray(2).getArray())),
                MARK,
                PostgresText.name(schema),
                PostgresText.name(name))
            .stream()
            .findFirst();
    int format = found.map(table -> table.mark().path("format").asInt()).orElse(FORMAT);
    if (format > FORMAT) {
      throw refusal("a newer version of the tap has written it. Upgrade.");
    } else if (format < 1) {
      throw refusal("the tap did not make it. Rename it, or choose another destination_schema.");
    }
    return found;
  }

  /** The statements that make it, with no columns yet. */
  String create(String description) {
    return "CREATE TABLE %s (CONSTRAINT %s CHECK (true)); COMMENT ON TABLE %s IS %s"
        .formatted(sql(), MARK, sql(), literal(description));
  }

  /** The statement that records the layout. */
  String mark(ObjectNode layout) {
    return "COMMENT ON CONSTRAINT %s ON %s IS %s"
        .formatted(
            MARK, sql(), literal(Json.text(Json.object().put("format", FORMAT).setAll(layout))));
  }

  /** For the tables that hold no stream. */
  void createIfMissing(PostgresSession session, String description, String additions)
      throws SQLException, IOException {
    if (find(session).isEmpty()) {
      String alter = "ALTER TABLE " + sql() + " " + additions;
      session.execute(String.join(";", create(description), alter, mark(Json.object())));
    }
  }

  DestinationException refusal(String why) {
    return new DestinationException("Cannot load into " + place() + ": " + why, null);
  }

  /** A missing node if the text is no JSON. */
  static JsonNode json(String text) throws IOException {
    try (JsonParser parser = Json.FACTORY.createParser(text)) {
      return Json.read(parser);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }
}
