package snapchatads.source.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import snapchatads.row.StreamColumn;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.SqlName;
import snapchatads.source.schema.StreamParent;

/** A SELECT whose names are quoted and whose values are bound. */
public record Select(
    SqlName place,
    StreamParent parent,
    List<StreamColumn> fields,
    List<Condition> conditions,
    @Nullable StreamColumn order,
    @Nullable RowFilter sieve) {

  /** A test such as {@code >= ?} on a column, with a value if it has a parameter. */
  record Condition(String column, String test, @Nullable Object value) {}

  /** Does to each row what the driver cannot be trusted with: it may change, drop or refuse it. */
  public interface RowFilter {
    boolean keeps(@Nullable Object[] row);
  }

  public static Select of(SourceTable table, List<StreamColumn> fields) {
    return new Select(table.place(), StreamParent.NONE, fields, List.of(), null, null);
  }

  /** The table's rows under one parent, once {@link Dialect#under} has passed it. */
  public static Select of(SourceTable table, List<StreamColumn> fields, StreamParent parent) {
    Select all = new Select(table.place(), parent, fields, List.of(), null, null);
    StreamColumn column = table.scope() == null ? null : table.scope().column();
    return column == null ? all : all.where(column.name(), "= ?", parent.id());
  }

  public Select where(String column, String test, @Nullable Object value) {
    List<Condition> more = new ArrayList<>(conditions);
    more.add(new Condition(column, test, value));
    return new Select(place, parent, fields, more, order, sieve);
  }

  public Select selecting(List<StreamColumn> others) {
    return new Select(place, parent, others, conditions, order, sieve);
  }

  public Select orderedBy(StreamColumn field) {
    return new Select(place, parent, fields, conditions, field, sieve);
  }

  public Select through(RowFilter only) {
    return new Select(place, parent, fields, conditions, order, only);
  }

  public String sql(UnaryOperator<String> quote) {
    UnaryOperator<String> column = name -> quote.apply(place.column(name));
    StringBuilder sql = new StringBuilder("SELECT ");
    sql.append(
        fields.stream().map(StreamColumn::name).map(column).collect(Collectors.joining(", ")));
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
