package snapchatads.tables.entities;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import snapchatads.api.error.SnapException;
import snapchatads.tables.Filters;
import snapchatads.tables.lists.ListEndpoint;

/**
 * What Snap is asked about each entity of another table, one at a time. Its refusal is a warning.
 *
 * @param column holds the entity's id. A condition on it, or on a label, saves requests
 * @param labels values that all these rows inherit
 * @param requests what one entity takes
 */
public record FollowUp(
    EntityTable entities,
    String column,
    Inquiry inquiry,
    Map<String, String> labels,
    Predicate<AskedEntity> wanted,
    int requests) {

  /** Asks about one entity, and gives each row as JSON in which the columns find their values. */
  public interface Inquiry {
    void ask(AskedEntity entity, Consumer<JsonNode> rows)
        throws SnapException, InterruptedException;
  }

  public static FollowUp each(EntityTable entities, String column, Inquiry inquiry) {
    return new FollowUp(entities, column, inquiry, Map.of(), entity -> true, 1);
  }

  /** The rows are the items of a list. */
  public static FollowUp each(EntityTable entities, String column, ListEndpoint list) {
    return each(entities, column, (entity, rows) -> entity.list(list).forEachTree(rows));
  }

  public FollowUp labelled(String label, String value) {
    return new FollowUp(entities, column, inquiry, Map.of(label, value), wanted, requests);
  }

  public FollowUp only(Predicate<AskedEntity> some) {
    return new FollowUp(entities, column, inquiry, labels, some, requests);
  }

  public FollowUp costing(int count) {
    return new FollowUp(entities, column, inquiry, labels, wanted, count);
  }

  boolean passes(Filters filters) {
    return labels.entrySet().stream()
        .allMatch(label -> filters.allows(label.getKey(), label.getValue()));
  }
}
