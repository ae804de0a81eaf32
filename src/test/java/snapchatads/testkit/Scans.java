package snapchatads.testkit;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import snapchatads.api.SnapApi;
import snapchatads.config.Config;
import snapchatads.tables.AllowedValues;
import snapchatads.tables.AllowedValues.AllowedTexts;
import snapchatads.tables.Column;
import snapchatads.tables.Filters;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.tables.Table;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.definitions.EntityTables;

/** Scans entity tables within one snapshot, part after part. */
public final class Scans implements AutoCloseable {
  public final List<String> warnings = new CopyOnWriteArrayList<>();
  public final ReadCache snapshot;

  public Scans(Map<String, String> settings, Instant now, String... moreKeysAndValues) {
    Map<String, String> values = new HashMap<>(settings);
    values.put("requests_per_second", "100000");
    for (int i = 0; i < moreKeysAndValues.length; i += 2) {
      values.put(moreKeysAndValues[i], moreKeysAndValues[i + 1]);
    }
    Config config = Config.of(values);
    snapshot = new ReadCache(new SnapApi(config), config, now);
  }

  public static Table table(String name) {
    return EntityTables.all().stream().filter(t -> t.name().equals(name)).findFirst().orElseThrow();
  }

  public static Filters where(String column, String... values) {
    return new Filters(Map.of(column, new AllowedTexts(new TreeSet<>(List.of(values)))));
  }

  public Scan scan(Collection<String> columns, Filters... filters) {
    Map<String, AllowedValues> all = new HashMap<>();
    Arrays.stream(filters).forEach(filter -> all.putAll(filter.byColumn()));
    return new Scan(
        snapshot,
        Set.copyOf(columns),
        new Filters(all),
        warning -> warnings.add(warning.getMessage()));
  }

  /** Every column. Filters only steer the scan: no SQL applies them again. */
  public List<Map<String, Object>> rows(String table, Filters... filters) throws Exception {
    return rows(table, table(table).columns().stream().map(Column::name).toList(), filters);
  }

  public List<Map<String, Object>> rows(String name, List<String> columns, Filters... filters)
      throws Exception {
    Table table = table(name);
    List<String> all = table.columns().stream().map(Column::name).toList();
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Split part : table.plan(scan(columns, filters))) {
      part.reader()
          .read(
              cells -> {
                Map<String, Object> row = new HashMap<>();
                columns.forEach(column -> row.put(column, cells[all.indexOf(column)]));
                rows.add(row);
              });
    }
    return rows;
  }

  public List<Object> column(String table, String column, Filters... filters) throws Exception {
    return rows(table, List.of(column), filters).stream().map(row -> row.get(column)).toList();
  }

  @Override
  public void close() {
    snapshot.close();
    snapshot.api().close();
  }
}
