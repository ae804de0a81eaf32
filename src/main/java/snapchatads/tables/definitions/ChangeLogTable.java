package snapchatads.tables.definitions;

import static snapchatads.tables.entities.EntityColumns.inherited;
import static snapchatads.tables.entities.EntityColumns.instant;
import static snapchatads.tables.entities.EntityColumns.text;
import static snapchatads.tables.entities.EntityColumns.timestamps;
import static snapchatads.tables.entities.EntityTable.table;
import static snapchatads.tables.entities.FollowUp.each;
import static snapchatads.tables.lists.ListEndpoint.list;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.json.Json;
import snapchatads.tables.Table;
import snapchatads.tables.entities.EntityTable;
import snapchatads.tables.entities.FollowUp;
import snapchatads.tables.lists.ListEndpoint;

/** Who changed what, and when. Snap has a log for each entity, and none for an account. */
final class ChangeLogTable {
  private static final String ENTITY_ID = "entity_id";
  private static final String WHOLE_ENTITY = "*";

  private ChangeLogTable() {}

  static Table changeLogs() {
    return table(
            "change_logs",
            "One row per changed field of a campaign, ad squad, ad, creative or dynamic template.")
        .askedOf(
            logs(CampaignTables.campaigns(), "CAMPAIGN"),
            logs(CampaignTables.adSquads(), "AD_SQUAD"),
            logs(CampaignTables.ads(), "AD"),
            logs(CreativeTables.creatives(), "CREATIVE"),
            logs(CreativeTables.dynamicTemplates(), "DYNAMIC_TEMPLATE"))
        .onRequest()
        .logOf(ENTITY_ID)
        .key(ENTITY_ID, "id", "field")
        .columns(
            inherited(ENTITY_ID, "The entity that changed."),
            text("id", "The change's id, which all its fields share."),
            text("field", "The field that changed, or * where Snap names none."),
            inherited("ad_account_id", "The entity's ad account."),
            inherited("entity_type", "CAMPAIGN, AD_SQUAD, AD, CREATIVE or DYNAMIC_TEMPLATE."),
            text("entity_name", "The entity's name, as the log gives it.").sentAs("name"),
            text("action", "CREATED, UPDATED or DELETED."),
            instant("event_at", "When the change was made."),
            text(
                "before_value",
                "The value before: plain text, a number, an RFC 3339 time or JSON."),
            text("after_value", "The value after, in the same form."),
            text("user_id", "The user who made the change."),
            text("email", "That user's email address."),
            text("app_id", "The app through which it was made."),
            text("app_name", "That app's name."),
            timestamps());
  }

  private static FollowUp logs(EntityTable entities, String type) {
    ListEndpoint log =
        list(
                "/" + entities.lists().get(0).plural() + "/{entity_id}/external_changelogs",
                "changelogs",
                "changelog")
            .pagesOf(ListEndpoint.LARGE_PAGES);
    return each(
            entities,
            ENTITY_ID,
            (entity, rows) ->
                entity.list(log).forEachUnkept(parser -> split(Json.read(parser), rows)))
        .labelled("entity_type", type);
  }

  private static void split(JsonNode entry, Consumer<JsonNode> rows) {
    ObjectNode change = Json.object();
    entry.forEachEntry(change::set);
    JsonNode records = change.path("update_value_records");
    // In any other form they stay, and so reach other_fields.
    if (records.isObject() || records.isNull()) {
      change.remove("update_value_records");
    }
    if (records.properties().isEmpty()) {
      rows.accept(change.put("field", WHOLE_ENTITY));
    }
    records.forEachEntry(
        (field, values) -> {
          ObjectNode row = change.deepCopy().put("field", field);
          if (!values.isObject()) {
            row.set("update_value_record", values);
          }
          values.forEachEntry((side, value) -> row.put(side, decoded(field, value)));
          rows.accept(row);
        });
  }

  /** Snap puts JSON inside a string, and times into it as milliseconds. */
  private static @Nullable String decoded(String field, JsonNode sent) {
    JsonNode value = sent.isTextual() ? parsed(sent) : sent;
    if (value.isNull()) {
      return null;
    }
    String text = value.isTextual() ? value.asText() : Json.text(value);
    boolean time = (field.endsWith("_time") || field.endsWith("_at")) && text.matches("\\d{12,13}");
    return time ? Instant.ofEpochMilli(Long.parseLong(text)).toString() : text;
  }

  /** Some values are plain words, such as {@code auto bid}. */
  private static JsonNode parsed(JsonNode text) {
    try (JsonParser parser = Json.FACTORY.createParser(text.asText())) {
      JsonNode value = Json.read(parser);
      // A number keeps the digits that it was written with.
      return parser.nextToken() != null || value.isMissingNode() || value.isNumber() ? text : value;
    } catch (IOException | NumberFormatException e) {
      return text;
    }
  }
}
