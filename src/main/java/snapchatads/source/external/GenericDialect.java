package snapchatads.source.external;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.source.jdbc.Dialect;
import snapchatads.source.jdbc.JdbcMetadata;
import snapchatads.source.jdbc.QueryRunner;
import snapchatads.source.jdbc.TableMetadata;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.SqlName;
import snapchatads.support.InputException;

/** Any database: each table is read in one go, and none holds stats. */
public record GenericDialect(QueryRunner database, Vendor vendor) implements Dialect {

  @Override
  public List<SourceTable> tables() {
    String home = database.use(JdbcMetadata::defaultSchema);
    List<TableMetadata> listings = listings(home);
    if (listings.isEmpty()) {
      throw new InputException(
          "The database has no table that this user can see. Check its name and user in jdbc_url.");
    }
    boolean oneSchema =
        listings.stream().map(each -> each.place().schema()).distinct().count() == 1;
    Naming naming =
        new Naming(home.isEmpty() && oneSchema ? listings.get(0).place().schema() : home);
    Map<String, List<TableMetadata>> namesakes =
        listings.stream().collect(Collectors.groupingBy(naming::stream));
    // By default the tables of the default schema. Where there are none, the nearest thing.
    int nearest = listings.stream().mapToInt(naming::distance).min().orElseThrow();
    return listings.stream()
        .map(
            listing ->
                new SourceTable(
                    naming.name(listing, "."),
                    naming.uniqueStream(listing, namesakes),
                    listing.name(),
                    listing.place(),
                    listing.description(),
                    listing.fields(),
                    listing.keys().isEmpty() ? listing.fields().subList(0, 1) : listing.keys(),
                    listing.keys().isEmpty(),
                    SourceTable.ParentScope.NONE,
                    null,
                    naming.distance(listing) == nearest,
                    SourceTable.SyncHabits.NONE))
        .toList();
  }

  private List<TableMetadata> listings(String home) {
    List<TableMetadata> stored = database.use(JdbcMetadata::read);
    List<TableMetadata> declared =
        mayHave("sys_tablecolumns", stored)
            ? TableMetadata.ofSystemTables(database, mayHave("sys_tables", stored))
            : List.of();
    return declared.isEmpty()
        ? stored.stream().filter(each -> !TableMetadata.isSystemTable(each.name())).toList()
        : declared.stream().map(each -> completed(each, stored, home)).toList();
  }

  private boolean mayHave(String table, List<TableMetadata> stored) {
    return vendor == Vendor.OTHER
        || stored.stream().anyMatch(each -> each.name().equalsIgnoreCase(table));
  }

  /** System tables may name no key, and spell names in another case than the database stores. */
  private static TableMetadata completed(
      TableMetadata declared, List<TableMetadata> stored, String home) {
    Optional<TableMetadata> twin =
        stored.stream()
            .filter(each -> each.name().equalsIgnoreCase(declared.name()))
            .max(
                Comparator.comparing((TableMetadata each) -> each.place().schema().equals(home))
                    .thenComparing(each -> each.name().equals(declared.name())));
    if (twin.isEmpty()) {
      return declared;
    }
    Map<String, String> spellings = new HashMap<>();
    for (StreamColumn field : declared.fields()) {
      SourceTable.field(twin.get().fields(), field.name())
          .ifPresent(own -> spellings.put(field.name(), own.name()));
    }
    List<StreamColumn> primaryKey =
        twin.get().keys().stream()
            .flatMap(key -> SourceTable.field(declared.fields(), key.name()).stream())
            .toList();
    boolean takesKey = declared.keys().isEmpty() && primaryKey.size() == twin.get().keys().size();
    SqlName place = new SqlName(twin.get().place().schema(), twin.get().name(), spellings);
    List<StreamColumn> keys = takesKey ? primaryKey : declared.keys();
    return new TableMetadata(
        declared.name(), place, declared.description(), declared.fields(), keys, declared.about());
  }

  /** A second connection to a database in memory would find it empty, or set it up again. */
  @Override
  public int workers() {
    return 1;
  }

  /** SQLite keeps a time as a number or as text in any layout, and compares it as such. */
  @Override
  public boolean filtersBy(StreamColumn replicationKey) {
    return vendor != Vendor.SQLITE
        || replicationKey.type() == DataType.INTEGER
        || replicationKey.type() == DataType.DECIMAL;
  }

  /** Names tables as seen from the default schema. */
  private record Naming(String home) {
    boolean isAtHome(TableMetadata listing) {
      return listing.place().schema().isEmpty() || listing.place().schema().equals(home);
    }

    int distance(TableMetadata listing) {
      return (isAtHome(listing) ? 0 : 2) + (JdbcMetadata.isView(listing) ? 1 : 0);
    }

    String name(TableMetadata listing, String joint) {
      return isAtHome(listing) ? listing.name() : listing.place().schema() + joint + listing.name();
    }

    /** Targets read {@code schema-table} as such. */
    String stream(TableMetadata listing) {
      return name(listing, "-").toLowerCase(Locale.ROOT);
    }

    /** Targets fold case, so namesakes get an ending that depends on their own spelling alone. */
    String uniqueStream(TableMetadata listing, Map<String, List<TableMetadata>> namesakes) {
      String stream = stream(listing);
      boolean keepsIt =
          namesakes.getOrDefault(stream, List.of()).size() == 1
              || name(listing, "-").equals(stream);
      return keepsIt ? stream : stream + "_" + Integer.toHexString(name(listing, ".").hashCode());
    }
  }
}
