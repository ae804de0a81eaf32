package snapchatads.source;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.source.jdbc.Dialect;
import snapchatads.source.jdbc.MetadataRow;
import snapchatads.source.jdbc.QueryRunner;
import snapchatads.source.jdbc.Select;
import snapchatads.source.jdbc.TableMetadata;
import snapchatads.source.schema.AccountDay;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.SqlName;
import snapchatads.source.schema.StreamParent;

/** The bundled driver, whose system tables say all that the tap needs to know. */
record BundledDialect(QueryRunner database) implements Dialect {
  private static final Set<String> RETIRED =
      Set.of(
          "targeting_interests_dlxs",
          "targeting_interests_dlxc",
          "targeting_interests_dlxp",
          "targeting_interests_plc");

  @Override
  public List<SourceTable> tables() {
    return TableMetadata.ofSystemTables(
            database.systemRows("sys_tables"), database.systemRows("sys_tablecolumns"))
        .stream()
        .map(BundledDialect::table)
        .toList();
  }

  private static SourceTable table(TableMetadata listing) {
    MetadataRow row = listing.about();
    List<StreamColumn> fields = listing.fields();

    SourceTable.Stats stats = null;
    if (!row.text("Granularity").isEmpty()) {
      Granularity granularity = Granularity.valueOf(row.text("Granularity"));
      StreamColumn start = granularity.isSeries() ? named(fields, "start_time") : null;
      stats = new SourceTable.Stats(granularity, named(fields, "id"), start);
    }
    return new SourceTable(
        listing.name(),
        listing.name(),
        row.text("CDataName").isEmpty() ? null : row.text("CDataName"),
        listing.place(),
        listing.description(),
        fields,
        listing.keys(),
        false,
        new SourceTable.ParentScope(
            StreamParent.ParentKind.valueOf(row.text("Scope")),
            SourceTable.field(fields, row.text("ScopeColumn")).orElse(null)),
        stats,
        row.flag("SelectedByDefault"),
        new SourceTable.SyncHabits(
            row.flag("OnRequest"),
            row.flag("IsPartial"),
            row.flag("IsHistory"),
            Integer.parseInt(row.text("KeptDays")),
            row.flag("IsPersonal"),
            SourceTable.field(fields, row.text("LoggedEntityColumn")).orElse(null)));
  }

  private static StreamColumn named(List<StreamColumn> fields, String name) {
    return SourceTable.field(fields, name).orElseThrow();
  }

  /** Enough to keep ten requests a second going when replies take four seconds. */
  @Override
  public int workers() {
    return 48;
  }

  @Override
  public Select everyListing(Select accounts) {
    return new Select(SqlName.of("sys_accounts"), StreamParent.NONE, accounts.fields());
  }

  @Override
  public List<Select> during(SourceTable table, Select account, DayRange days) {
    return List.of(during(account, days));
  }

  private static Select during(Select query, DayRange days) {
    return query.where("date", ">= ?", days.first()).where("date", "<= ?", days.last());
  }

  @Override
  public List<MetadataRow> entities(SourceTable table, StreamParent account) {
    List<StreamColumn> columns =
        Stream.of("id", "name", "campaign_id", "campaign_name", "ad_squad_id", "ad_squad_name")
            .map(name -> column(name, DataType.TEXT))
            .toList();
    return database.rows(about(table, "sys_entities", columns, account));
  }

  @Override
  public List<AccountDay> days(StreamParent account, DayRange days) {
    List<StreamColumn> columns =
        List.of(
            column("date", DataType.DATE),
            column("start_time", DataType.INSTANT),
            column("end_time", DataType.INSTANT),
            column("is_final", DataType.BOOLEAN),
            column("spend", DataType.INTEGER));
    return database.rows(during(ofAccount("sys_account_days", columns, account), days)).stream()
        .map(
            row ->
                new AccountDay(
                    row.get("date", LocalDate.class),
                    row.get("start_time", Instant.class),
                    row.get("end_time", Instant.class),
                    row.flag("is_final"),
                    row.get("spend", Long.class)))
        .toList();
  }

  @Override
  public Optional<Select> trial(SourceTable table, Select account, LocalDate day) {
    List<StreamColumn> columns =
        List.of(column("RequestKind", DataType.TEXT), column("Requests", DataType.DECIMAL));
    List<String> tried = account.fields().stream().map(StreamColumn::name).toList();
    Select trial =
        about(table, "sys_trials", columns, account.parent())
            .where("ColumnNames", "= ?", String.join(",", tried));
    return Optional.of(table.isSeries() ? trial.where("date", "= ?", day) : trial);
  }

  @Override
  public Select loggedEntities(SourceTable table, StreamParent account) {
    List<StreamColumn> columns =
        List.of(column("EntityId", DataType.TEXT), column("Version", DataType.TEXT));
    return about(table, "sys_logged_entities", columns, account);
  }

  @Override
  public long cost(SourceTable table, StreamParent account) {
    AtomicLong requests = new AtomicLong();
    Select query =
        about(table, "sys_costs", List.of(column("Requests", DataType.INTEGER)), account);
    // Its warnings are about a table that may never be read.
    database.forEach(query, row -> requests.addAndGet((Long) Objects.requireNonNull(row[0])));
    return requests.get();
  }

  private static Select about(
      SourceTable table, String systemTable, List<StreamColumn> columns, StreamParent account) {
    return ofAccount(systemTable, columns, account).where("TableName", "= ?", table.name());
  }

  private static Select ofAccount(String table, List<StreamColumn> columns, StreamParent account) {
    return new Select(SqlName.of(table), account, columns)
        .where("ad_account_id", "= ?", account.id());
  }

  private static StreamColumn column(String name, DataType type) {
    return new StreamColumn(name, type, null, "");
  }

  // Booked by impression time, a conversion never makes a row of its own.
  @Override
  public Optional<Select> underWidestAttribution(Select window) {
    return Optional.of(
        window
            .where("swipe_up_attribution_window", "= ?", "28_DAY")
            .where("view_attribution_window", "= ?", "7_DAY")
            .where("action_report_time", "= ?", "conversion"));
  }

  @Override
  public boolean checksSpend() {
    return true;
  }

  @Override
  public boolean isRetired(String stream) {
    return RETIRED.contains(stream);
  }

  @Override
  public List<Requests> requests() {
    return database.systemRows("sys_requests").stream()
        .map(
            row ->
                new Requests(
                    row.text("TableName"),
                    row.text("AdAccountId").isEmpty() ? null : row.text("AdAccountId"),
                    Long.parseLong(row.text("Requests"))))
        .toList();
  }
}
