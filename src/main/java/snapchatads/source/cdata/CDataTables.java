package snapchatads.source.cdata;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import snapchatads.calendar.Granularity;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.source.jdbc.TableMetadata;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.SqlName;
import snapchatads.source.schema.StreamParent;
import snapchatads.support.NameMatcher;

/**
 * Says how each of CData's tables is keyed and scoped, by the columns that it turns out to have.
 */
final class CDataTables {
  /** The rows of a table belong to those of {@code list}, whose id they hold in {@code column}. */
  record Owner(String list, String column) {}

  static final String INTERVAL_START = "IntervalStartTime";
  static final String FINALIZED = "FinalizedDataEndTime";

  /** The tap's own column, made from {@link #FINALIZED}. */
  static final StreamColumn IS_FINAL =
      new StreamColumn(
          "IsFinal", DataType.BOOLEAN, null, "False while Snap may still change the row.");

  private static final Map<String, Owner> OWNERS =
      Map.of(
          "campaigns", new Owner("Accounts", "AccountId"),
          "creatives", new Owner("Accounts", "AccountId"),
          "audiencesegments", new Owner("Accounts", "AccountId"),
          "invoices", new Owner("Accounts", "AccountId"),
          "adsquads", new Owner("Campaigns", "CampaignId"),
          "ads", new Owner("AdSquads", "AdSquadId"),
          "accountstats", new Owner("Accounts", "AccountId"),
          "campaignstats", new Owner("Campaigns", "CampaignId"),
          "adsquadstats", new Owner("AdSquads", "AdSquadId"),
          "adstats", new Owner("Ads", "AdId"));

  private static final Set<String> OF_ORGANIZATIONS =
      Set.of("billingcenters", "fundingsources", "members");

  private static final Set<String> BY_DEFAULT =
      Set.of("organizations", "accounts", "campaigns", "adsquads", "ads", "creatives");

  private CDataTables() {}

  static Optional<Owner> owner(String table) {
    return Optional.ofNullable(OWNERS.get(NameMatcher.fold(table)));
  }

  /** The columns without which the table would be read in part, or its rows merged. */
  static List<String> needed(String table, List<StreamColumn> fields) {
    Optional<String> column = owner(table).map(Owner::column);
    if (OF_ORGANIZATIONS.contains(NameMatcher.fold(table))) {
      return List.of("OrganizationId");
    } else if (column.isEmpty()) {
      return List.of();
    } else if (isStats(table)) {
      return List.of(column.get(), INTERVAL_START);
    }
    return SourceTable.field(fields, "AccountId").isPresent() ? List.of() : List.of(column.get());
  }

  private static boolean isStats(String table) {
    return owner(table).isPresent() && NameMatcher.fold(table).endsWith("stats");
  }

  /** A stats view gives two streams. A table that lacks a column gives one, which fails once. */
  static Stream<SourceTable> of(TableMetadata listing) {
    List<StreamColumn> fields = listing.fields();
    List<String> needed = needed(listing.name(), fields);
    List<StreamColumn> found =
        needed.stream().flatMap(name -> SourceTable.field(fields, name).stream()).toList();
    if (found.size() < needed.size()) {
      return Stream.of(entities(listing, SourceTable.ParentScope.NONE));
    }
    return isStats(listing.name())
        ? Stream.of(Granularity.DAY, Granularity.HOUR)
            .map(granularity -> stats(listing, granularity, found.get(0), found.get(1)))
        : Stream.of(entities(listing, scope(listing)));
  }

  private static SourceTable.ParentScope scope(TableMetadata listing) {
    String name = NameMatcher.fold(listing.name());
    Optional<StreamColumn> account =
        SourceTable.field(listing.fields(), name.equals("accounts") ? "Id" : "AccountId");
    if (account.isPresent() || OWNERS.containsKey(name)) {
      return new SourceTable.ParentScope(StreamParent.ParentKind.AD_ACCOUNT, account.orElse(null));
    }
    return SourceTable.field(
            listing.fields(), name.equals("organizations") ? "Id" : "OrganizationId")
        .map(column -> new SourceTable.ParentScope(StreamParent.ParentKind.ORGANIZATION, column))
        .orElse(SourceTable.ParentScope.NONE);
  }

  private static SourceTable entities(TableMetadata listing, SourceTable.ParentScope scope) {
    List<StreamColumn> keys = listing.keys();
    if (keys.isEmpty()) {
      // Repeats are looked for under one parent at a time, so the parent is part of the key.
      keys =
          Stream.concat(Stream.of(listing.fields().get(0)), Stream.ofNullable(scope.column()))
              .distinct()
              .toList();
    }
    return new SourceTable(
        listing.name(),
        listing.name().toLowerCase(Locale.ROOT),
        null,
        SqlName.of(listing.name()),
        listing.description(),
        listing.fields(),
        keys,
        listing.keys().isEmpty(),
        scope,
        null,
        BY_DEFAULT.contains(NameMatcher.fold(listing.name())) || isStats(listing.name()),
        SourceTable.SyncHabits.NONE);
  }

  private static SourceTable stats(
      TableMetadata listing, Granularity granularity, StreamColumn id, StreamColumn start) {
    boolean daily = granularity == Granularity.DAY;
    String name = listing.name() + (daily ? "" : "_Hourly");
    List<StreamColumn> fields = new ArrayList<>(listing.fields());
    // The tap reads it as an instant, whatever type the driver calls it.
    StreamColumn instant =
        new StreamColumn(start.name(), DataType.INSTANT, null, start.description());
    fields.set(fields.indexOf(start), instant);
    if (SourceTable.field(fields, FINALIZED).isPresent()
        && SourceTable.field(fields, IS_FINAL.name()).isEmpty()) {
      fields.add(IS_FINAL);
    }
    return new SourceTable(
        name,
        name.toLowerCase(Locale.ROOT),
        null,
        SqlName.of(listing.name()),
        listing.description(),
        fields,
        List.of(id, instant),
        false,
        scope(listing),
        new SourceTable.Stats(granularity, id, instant),
        daily,
        SourceTable.SyncHabits.NONE);
  }
}
