package snapchatads.tap;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A SELECT whose names are quoted and whose values are bound. */
record Query(String table, List<Field> fields, List<Condition> conditions, @Nullable Field order) {
  /** A test such as {@code >= ?} on a column, with a value if it has a parameter. */
  record Condition(String column, String test, @Nullable Object value) {}

  static Query of(String table, List<Field> fields) {
    return new Query(table, fields, List.of(), null);
  }

  /** The table's rows under one parent. */
  static Query of(SourceTable table, List<Field> fields, Parent parent) {
    Query all = of(table.name(), fields);
    SourceTable.Scope scope = table.scope();
    return scope == null ? all : all.where(scope.column().name(), "= ?", parent.id());
  }

  Query where(String column, String test, @Nullable Object value) {
    List<Condition> more = new ArrayList<>(conditions);
    more.add(new Condition(column, test, value));
    return new Query(table, fields, more, order);
  }

  Query orderedBy(Field field) {
    return new Query(table, fields, conditions, field);
  }

  String sql(UnaryOperator<String> quote) {
    StringBuilder sql = new StringBuilder("SELECT ");
    sql.append(fields.stream().map(Field::name).map(quote).collect(Collectors.joining(", ")));
    sql.append(" FROM ").append(quote.apply(table));
    String joint = " WHERE ";
    for (Condition condition : conditions) {
      sql.append(joint)
          .append(quote.apply(condition.column()))
          .append(' ')
          .append(condition.test());
      joint = " AND ";
    }
    if (order != null) {
      sql.append(" ORDER BY ").append(quote.apply(order.name()));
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
