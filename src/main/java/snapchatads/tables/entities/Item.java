package snapchatads.tables.entities;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.Map;
import snapchatads.api.SnapException;

/** One entity held in the heap: its JSON, and the plain fields at its top level. */
record Item(String json, Map<String, String> scalars) {
  static Item read(JsonParser parser) throws IOException {
    String json = JsonText.text(parser);
    try (JsonParser again = JsonText.parser(json)) {
      return new Item(json, JsonText.scalars(again));
    }
  }

  String id() throws SnapException {
    return idIn(scalars);
  }

  static String idIn(Map<String, String> scalars) throws SnapException {
    String id = scalars.get("id");
    if (id == null || id.isEmpty()) {
      throw keyMissing("id");
    }
    return id;
  }

  static SnapException keyMissing(String column) {
    return new SnapException(
        SnapException.Kind.FAILED,
        "Snap listed an entity without a usable %s. Try again later, and report it if it lasts."
            .formatted(column));
  }
}
