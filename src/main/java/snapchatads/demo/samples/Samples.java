package snapchatads.demo.samples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import snapchatads.demo.http.JsonFields;

/**
 * A {@code .json5} resource of this package: {@link Template} objects by name. In that of a kind of
 * entity, all have the fields of {@code common}, and they take the other objects in turn.
 */
record Samples(Map<String, String> objects) {
  static final String COMMON = "common";
  private static final Map<String, Samples> READ = new ConcurrentHashMap<>();

  static Samples in(String file) {
    return READ.computeIfAbsent(file + ".json5", Samples::read);
  }

  String get(String name) {
    return requireNonNull(objects.get(name), name);
  }

  List<String> variations() {
    return objects.keySet().stream().filter(name -> !name.equals(COMMON)).toList();
  }

  private static Samples read(String file) {
    try (InputStream in = requireNonNull(Samples.class.getResourceAsStream(file), file)) {
      String text = new String(in.readAllBytes(), UTF_8);
      Map<String, String> objects = new LinkedHashMap<>();
      try (JsonParser parser = JsonFields.JSON.createParser(text)) {
        parser.nextToken();
        while (parser.nextValue().isStructStart()) {
          int start = (int) parser.currentTokenLocation().getCharOffset();
          int end = (int) parser.skipChildren().currentLocation().getCharOffset();
          objects.put(parser.currentName(), text.substring(start, end));
        }
      }
      return new Samples(objects);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
