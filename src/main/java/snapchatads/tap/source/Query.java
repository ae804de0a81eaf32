package snapchatads.tap.source;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A SELECT whose names are quoted and whose values are bound. */
public record Query(
    Place place,
    Parent parent,
    List<Field> fields,
    List<Condition> conditions,
    @Nullable Field order,
    @Nullable Sieve sieve) {

  /** A test such as {@code >= ?} on a column, with a value if it has a parameter. */
  record Condition(String column, String test, @Nullable Object value) {}

  /** Does to each row what the driver cannot be trusted with: it may change, drop or refuse it. */
  public interface Sieve {
    boolean keeps(@Nullable Object[] row) throws SQLException;
  }

  public static Query of(SourceTable table, List<Field> fields) {
    return new Query(table.place(), Parent.NONE, fields, List.of(), null, null);
  }

  /** The table's rows under one parent, once {@link Dialect#under} has passed it. */
  public static Query of(SourceTable table, List<Field> fields, Parent parent) {
    Query all = new Query(table.place(), parent, fields, List.of(), null, null);
    Field column = table.scope() == null ? null : table.scope().column();
    return column == null ? all : all.where(column.name(), "= ?", parent.id());
  }

  public Query where(String column, String test, @Nullable Object value) {
    List<Condition> more = new ArrayList<>(conditions);
    more.add(new Condition(column, test, value));
    return new Query(place, parent, fields, more, order, sieve);
  }

  public Query selecting(List<Field> others) {
    return new Query(place, parent, others, conditions, order, sieve);
  }

  public Query orderedBy(Field field) {
    return new Query(place, parent, fields, conditions, field, sieve);
  }

  public Query through(Sieve only) {
    return new Query(place, parent, fields, conditions, order, only);
  }

  public String sql(UnaryOperator<String> quote) {
    UnaryOperator<String> column = name -> quote.apply(place.column(name));
    StringBuilder sql = new StringBuilder("SELECT ");
    sql.append(fields.stream().map(Field::name).map(column).collect(Collectors.joining(", ")));
    sql.append(" FROM ").append(place.sql(quote));
    String joint = " WHERE ";
    for (Condition condition : conditions) {
      sql.append(joint)
          .append(column.apply(condition.column()))
          .append(' ')
          .append(condition.test());
      joint = " AND ";
    }
    if (order != null) {
      sql.append(" ORDER BY ").append(column.apply(order.name()));
    }
    return sql.toString();
  }

  List<Object> parameters() {
    List<Object> parameters = new ArrayList<>();
    for (Condition condition : conditions) {
      if (condition.value() != null) {
        parameters.add(condition.value());
      }
    }
    return parameters;
  }
}
