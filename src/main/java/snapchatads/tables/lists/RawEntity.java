package snapchatads.tables.lists;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import snapchatads.api.error.SnapException;

/** One entity held in the heap: its JSON, and the plain fields at its top level. */
public record RawEntity(String json, Map<String, String> scalars) {
  static RawEntity read(JsonParser parser) throws IOException {
    String json = JsonText.text(parser);
    try (JsonParser again = JsonText.parser(json)) {
      return new RawEntity(json, JsonText.scalars(again));
    }
  }

  public void parse(CachedList.Visitor visitor) throws SnapException, InterruptedException {
    try (JsonParser parser = JsonText.parser(json)) {
      visitor.visit(parser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String id() throws SnapException {
    return idIn(scalars);
  }

  public static String idIn(Map<String, String> scalars) throws SnapException {
    String id = scalars.get("id");
    if (id == null || id.isEmpty()) {
      throw keyMissing("id");
    }
    return id;
  }

  public static SnapException keyMissing(String column) {
    return new SnapException(
        SnapException.ErrorKind.FAILED,
        "Snap listed an entity without a usable %s. Try again later, and report it if it lasts."
            .formatted(column));
  }
}
