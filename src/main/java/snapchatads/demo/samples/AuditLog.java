package snapchatads.demo.samples;

import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.SnapTimes;

/** An entity's audit log: its creation, the edits made through this class, and its last change. */
public final class AuditLog {
  private AuditLog() {}

  /** Sets a field and moves {@code updated_at}, as an edit in Ads Manager does. Values are JSON. */
  public static void edit(Entity entity, Instant at, String field, String before, String after) {
    log(
        entity.setJson(field, after),
        at,
        JsonFields.of("before_value", before).and("after_value", after).under(field));
  }

  /**
   * Only logs an edit, with these as its {@code update_value_records}, and moves {@code
   * updated_at}.
   */
  public static void log(Entity entity, Instant at, JsonFields records) {
    entity.loggedEdits.add(new Entity.LoggedEdit(at, records));
    if (at.isAfter(entity.updated())) {
      entity.editedAt(at);
    }
  }

  /** Newest first. */
  public static List<JsonFields> of(Entity entity) {
    Deque<JsonFields> entries = new ArrayDeque<>(List.of(entry(entity, "created")));
    Instant last = entity.created();
    for (Entity.LoggedEdit edit : entity.loggedEdits) {
      last = edit.at();
      String at = SnapTimes.text(last, ZoneOffset.UTC);
      entries.push(
          JsonFields.of("id", "edit-" + entries.size() + "-" + entity.id())
              .and("event_at", at)
              .and("created_at", at)
              .and("updated_at", at)
              .and(entry(entity, "edited"))
              .and(edit.records().under("update_value_records")));
    }
    if (entity.isDeleted() || entity.updated().isAfter(last)) {
      entries.push(entry(entity, "changed"));
    }
    return List.copyOf(entries);
  }

  private static JsonFields entry(Entity entity, String sample) {
    Samples events = Samples.in("changelog");
    return EntityFields.filled(entity, events.get(Samples.COMMON) + events.get(sample));
  }
}
