package snapchatads.destination.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import snapchatads.destination.Labels;
import snapchatads.json.Json;

/** Eight bytes for each entity's labels, by which the next run sees a rename without any row. */
final class LabelDigests {
  private final Map<String, Long> byId = new HashMap<>();

  LabelDigests(Labels labels) {
    labels
        .valuesById()
        .forEach(
            (id, values) -> {
              ArrayNode all = Json.array().add(id);
              labels.columns().forEach(column -> all.add(column.name()));
              values.forEach(all::add);
              UUID digest = UUID.nameUUIDFromBytes(Json.text(all).getBytes(UTF_8));
              byId.put(id, digest.getLeastSignificantBits());
            });
  }

  /** In ascending order. */
  byte[] packed() {
    ByteBuffer packed = ByteBuffer.allocate(byId.size() * Long.BYTES);
    byId.values().stream().sorted().forEach(packed::putLong);
    return packed.array();
  }

  List<String> idsNotIn(byte[] packed) {
    long[] before = new long[packed.length / Long.BYTES];
    ByteBuffer.wrap(packed).asLongBuffer().get(before);
    return byId.entrySet().stream()
        .filter(each -> Arrays.binarySearch(before, each.getValue()) < 0)
        .map(Map.Entry::getKey)
        .toList();
  }
}
