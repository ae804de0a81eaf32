package snapchatads.singer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import snapchatads.support.InputException;

/** A catalog as a user or a runner hands it in. */
public record Catalog(List<CatalogEntry> entries) {
  public static Catalog parse(JsonNode json) {
    JsonNode streams = json.path("streams");
    if (!streams.isArray()) {
      throw new InputException(
          "The catalog has no \"streams\" list. Start from the output of --discover.");
    }
    List<CatalogEntry> entries = new ArrayList<>();
    Set<String> ids = new HashSet<>();
    Set<String> outputNames = new HashSet<>();
    for (JsonNode stream : streams) {
      CatalogEntry entry = new CatalogEntry(stream);
      if (!ids.add(entry.id())) {
        throw new InputException("The catalog lists the stream " + entry.id() + " twice.");
      }
      if (entry.isSelected() && !outputNames.add(entry.outputName())) {
        throw new InputException(
            "The catalog sends two streams as "
                + entry.outputName()
                + ". Give each its own name in \"stream\".");
      }
      entries.add(entry);
    }
    return new Catalog(entries);
  }

  /** The properties that any selected stream names and selects. */
  public Stream<String> selectedProperties() {
    return entries.stream()
        .filter(CatalogEntry::isSelected)
        .flatMap(entry -> entry.namedProperties().stream().filter(entry::selects));
  }
}
