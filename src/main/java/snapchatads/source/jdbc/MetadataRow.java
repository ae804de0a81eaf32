package snapchatads.source.jdbc;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import snapchatads.support.NameMatcher;

/** A row of a short list, such as columns or accounts, to be read by name. */
public record MetadataRow(Header header, List<@Nullable Object> values) {
  /** Finds columns whatever their case and underscores. */
  static final class Header {
    private final List<String> folded;
    private final Map<String, Integer> places = new ConcurrentHashMap<>();

    Header(List<String> columns) {
      folded = columns.stream().map(NameMatcher::fold).toList();
    }

    private int place(String column) {
      return places.computeIfAbsent(column, name -> folded.indexOf(NameMatcher.fold(name)));
    }
  }

  /** Reads all columns as text, and closes the result. */
  static List<MetadataRow> all(ResultSet result) throws SQLException {
    try (result) {
      ResultSetMetaData description = result.getMetaData();
      List<String> columns = new ArrayList<>();
      for (int i = 1; i <= description.getColumnCount(); i++) {
        columns.add(description.getColumnLabel(i));
      }
      Header header = new Header(columns);
      List<MetadataRow> rows = new ArrayList<>();
      while (result.next()) {
        @Nullable Object[] values = new Object[columns.size()];
        for (int i = 0; i < values.length; i++) {
          values[i] = result.getString(i + 1);
        }
        rows.add(new MetadataRow(header, Arrays.asList(values)));
      }
      return rows;
    }
  }

  /** Null too for a column that the driver does not have. */
  public @Nullable Object value(String column) {
    int place = header.place(column);
    return place < 0 ? null : values.get(place);
  }

  public <T> T get(String column, Class<T> type) {
    return type.cast(Objects.requireNonNull(value(column), column));
  }

  /** Empty where there is no value. */
  public String text(String column) {
    return Objects.toString(value(column), "");
  }

  /** 0 where there is none. */
  public double number(String column) {
    try {
      return text(column).isEmpty() ? 0 : Double.parseDouble(text(column));
    } catch (NumberFormatException e) {
      return 0;
    }
  }

  public @Nullable Integer count(String column) {
    return text(column).isEmpty() ? null : (int) number(column);
  }

  /** Drivers write flags as booleans, digits or words. */
  public boolean flag(String column) {
    return switch (text(column).toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> true;
      default -> false;
    };
  }
}
