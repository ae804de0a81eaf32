package snapchatads.tables;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The conditions of a query that may save requests. SQL applies all conditions again, so a scan may
 * return too much, never too little.
 */
public record Filters(List<Filter> all) {
  /** How a column compares with a filter's values. */
  public enum Operator {
    IN,
    AT_LEAST,
    ABOVE,
    AT_MOST,
    BELOW
  }

  /** One condition. The values are of the class that the column's type names. */
  public record Filter(String column, Operator operator, List<Object> values) {}

  public List<Filter> on(String column) {
    return all.stream().filter(filter -> filter.column().equals(column)).toList();
  }

  /** The only values that a text column can have, where the query says so. */
  public Optional<Set<String>> texts(String column) {
    Set<String> allowed = null;
    for (Filter filter : on(column)) {
      if (filter.operator() == Operator.IN) {
        Set<String> values = new TreeSet<>(filter.values().stream().map(Object::toString).toList());
        if (allowed != null) {
          values.retainAll(allowed);
        }
        allowed = values;
      }
    }
    return Optional.ofNullable(allowed);
  }
}
