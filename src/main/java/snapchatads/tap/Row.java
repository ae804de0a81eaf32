package snapchatads.tap;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Names;

/** A row of a short list, such as columns or accounts, to be read by name. */
record Row(List<String> columns, List<@Nullable Object> values) {
  /** Empty for a null, and for a column that the driver does not have. */
  String text(String column) {
    int place = columns.indexOf(column);
    if (place < 0) {
      place = columns.stream().map(Names::fold).toList().indexOf(Names.fold(column));
    }
    return place < 0 ? "" : Objects.toString(values.get(place), "");
  }

  /** Drivers write flags as booleans, digits or words. */
  boolean flag(String column) {
    String text = text(column);
    return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("yes") || text.equals("1");
  }
}
