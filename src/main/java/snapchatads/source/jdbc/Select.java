package snapchatads.source.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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
    @Nullable RowFilter filter) {

  /** A test such as {@code >= ?} on a column, with a value if it has a parameter. */
  record Condition(String column, String test, @Nullable Object value) {}

  /** Does to each row what the driver cannot be trusted with: it may change, drop or refuse it. */
  public interface RowFilter {
    boolean keeps(@Nullable Object[] row);
  }

  public Select(SqlName place, StreamParent parent, List<StreamColumn> fields) {
    this(place, parent, fields, List.of(), null, null);
  }

  public static Select of(SourceTable table, List<StreamColumn> fields) {
    return new Select(table.place(), StreamParent.NONE, fields);
  }

  /** The table's rows under one parent, once {@link Dialect#under} has passed it. */
  public static Select of(SourceTable table, List<StreamColumn> fields, StreamParent parent) {
    Select all = new Select(table.place(), parent, fields);
    StreamColumn column = table.scope().column();
    return column == null ? all : all.where(column.name(), "= ?", parent.id());
  }

  public Select where(String column, String test, @Nullable Object value) {
    List<Condition> more = new ArrayList<>(conditions);
    more.add(new Condition(column, test, value));
    return new Select(place, parent, fields, more, order, filter);
  }

  public Select selecting(List<StreamColumn> others) {
    return new Select(place, parent, others, conditions, order, filter);
  }

  public Select orderedBy(StreamColumn field) {
    return new Select(place, parent, fields, conditions, field, filter);
  }

  public Select through(RowFilter only) {
    return new Select(place, parent, fields, conditions, order, only);
  }

  public String sql(UnaryOperator<String> quote) {
    UnaryOperator<String> column = name -> quote.apply(place.column(name));
    StringJoiner where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    conditions.forEach(each -> where.add(column.apply(each.column()) + " " + each.test()));
    List<String> names = fields.stream().map(StreamColumn::name).map(column).toList();
    String orderBy = order == null ? "" : " ORDER BY " + column.apply(order.name());
    return "SELECT " + String.join(", ", names) + " FROM " + place.sql(quote) + where + orderBy;
  }

  List<Object> parameters() {
    return conditions.stream().flatMap(each -> Stream.ofNullable(each.value())).toList();
  }
}
