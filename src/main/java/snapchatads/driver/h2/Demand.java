package snapchatads.driver.h2;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import snapchatads.support.InputException;
import snapchatads.tables.AllowedValues;
import snapchatads.tables.AllowedValues.AllowedTexts;
import snapchatads.tables.Column;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Filters;
import snapchatads.tables.Table;

/**
 * What its reader wants of a table or a query, whose columns go by their places.
 *
 * @param allowed rows with other values may be left out
 * @param tested the columns that some condition looks at, whether or not that narrows them
 * @param shown whether the answer keeps the values of a column apart
 * @param readsAll whether no LIMIT can end the reading early
 */
record Demand(
    Map<Integer, AllowedValues> allowed,
    Set<Integer> tested,
    IntPredicate shown,
    boolean readsAll) {
  static final Demand AS_IT_IS = new Demand(Map.of(), Set.of(), place -> true, false);

  /** Refuses what would leave an input at its default unnoticed, or add up two of its values. */
  Filters filtersOn(Table table) {
    List<Column> columns = table.columns();
    Set<String> inputs = table.inputs();
    Map<String, AllowedValues> filters = new HashMap<>();
    for (int place = 0; place < columns.size(); place++) {
      String name = columns.get(place).name();
      AllowedValues values = allowed.get(place);
      if (values != null) {
        filters.put(name, values);
      }
      if (inputs.contains(name) && values == null && tested.contains(place)) {
        String form = columns.get(place).type() == ColumnType.TEXT ? "= or IN" : ">= or <=";
        throw new InputException(
            ("In %s, %s chooses what Snap is asked for, and is no filter. Give it a value with %s,"
                    + " joined by AND, in the WHERE of the SELECT that reads the table.")
                .formatted(table.name(), name, form));
      }
      if (inputs.contains(name)
          && values instanceof AllowedTexts texts
          && texts.values().size() > 1
          && !shown.test(place)) {
        throw new InputException(
            ("%s has each row once for every %s that the query names, and the answer would mix"
                    + " them. Select that column or group by it, or name one value.")
                .formatted(table.name(), name));
      }
    }
    return new Filters(filters);
  }
}
