package snapchatads.source.cdata;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.row.DataType;
import snapchatads.row.StreamColumn;
import snapchatads.source.jdbc.Dialect;
import snapchatads.source.jdbc.JdbcMetadata;
import snapchatads.source.jdbc.MetadataRow;
import snapchatads.source.jdbc.QueryRunner;
import snapchatads.source.jdbc.Select;
import snapchatads.source.jdbc.TableMetadata;
import snapchatads.source.schema.AccountDay;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;

/**
 * CData's driver for Snapchat Ads. It passes on to Snap only conditions with {@code =}, and for
 * each that is missing it silently takes the first account, or the last few days.
 */
public final class CDataDialect implements Dialect {
  private record Owned(String list, StreamParent account) {}

  private record AccountWindow(StreamParent account, DayRange days) {}

  private final Map<AccountWindow, List<AccountDay>> accountDays = new ConcurrentHashMap<>();
  private final QueryRunner database;
  private final Instant now;
  private final CDataSettings settings;
  private final Map<Owned, List<String>> ids = new ConcurrentHashMap<>();
  private List<SourceTable> tables = List.of();

  public CDataDialect(QueryRunner database, Instant now, CDataSettings settings) {
    this.database = database;
    this.now = now;
    this.settings = settings;
  }

  @Override
  public List<String> doubts() {
    return settings.doubts();
  }

  @Override
  public List<SourceTable> tables() {
    // MaxRows may cut the system tables short too.
    List<TableMetadata> listings =
        settings.maxRows() > 0 ? List.of() : TableMetadata.ofSystemTables(database, true);
    if (listings.isEmpty()) {
      listings = database.use(JdbcMetadata::read);
    }
    tables = listings.stream().flatMap(CDataTables::of).toList();
    return tables;
  }

  /** Its connections share no rate limit, so only a few may run. */
  @Override
  public int workers() {
    return 4;
  }

  /** The driver would fetch all rows for each condition, and then filter them. */
  @Override
  public boolean filtersBy(StreamColumn replicationKey) {
    return false;
  }

  @Override
  public List<Select> under(SourceTable table, Select query) {
    String name = table.place().table();
    require(name, CDataTables.needed(name, table.fields()).toArray(String[]::new));
    if (table.scope().equals(SourceTable.ParentScope.NONE) || table.scope().column() != null) {
      return List.of(query);
    }
    CDataTables.Owner owner = CDataTables.owner(name).orElseThrow();
    String column = table.field(owner.column()).orElseThrow().name();
    return ids(new Owned(owner.list(), query.parent())).stream()
        .map(id -> query.where(column, "= ?", id))
        .toList();
  }

  private List<String> ids(Owned owned) {
    List<String> known = ids.get(owned);
    if (known != null) {
      return known;
    }
    SourceTable list = require(owned.list(), "Id");
    Select all = Select.of(list, List.of(list.field("Id").orElseThrow()), owned.account());
    List<String> found = new ArrayList<>();
    for (Select query : under(list, all)) {
      database.rows(query).forEach(row -> found.add(row.text("Id")));
    }
    ids.put(owned, found);
    return found;
  }

  private SourceTable require(String name, String... columns) {
    return SourceTable.require(
        tables.stream().filter(table -> table.isCalled(name)).findFirst(), name, columns);
  }

  @Override
  public List<Select> during(SourceTable table, Select account, DayRange days) {
    List<Select> owners = under(table, account);
    SourceTable.Stats stats = Objects.requireNonNull(table.stats());
    Granularity granularity = stats.granularity();
    StreamColumn start = Objects.requireNonNull(stats.start());
    List<StreamColumn> fields = new ArrayList<>(account.fields());
    if (!fields.contains(start)) {
      fields.add(start);
    }
    int finalPlace = fields.indexOf(CDataTables.IS_FINAL);
    if (finalPlace >= 0) {
      String finalized = table.field(CDataTables.FINALIZED).orElseThrow().name();
      fields.set(finalPlace, new StreamColumn(finalized, DataType.INSTANT, null, ""));
    }
    Instant end = days.requestEnd(granularity, now);
    WindowFilter window =
        new WindowFilter(days, granularity, days.start(), end, fields.indexOf(start), finalPlace);
    return owners.stream().map(query -> window.of(query.selecting(fields))).toList();
  }

  @Override
  public List<AccountDay> days(StreamParent account, DayRange days) {
    return accountDays.computeIfAbsent(
        new AccountWindow(account, days), unused -> readDays(account, days));
  }

  private List<AccountDay> readDays(StreamParent account, DayRange days) {
    SourceTable stats = require("AccountStats", CDataTables.INTERVAL_START);
    List<StreamColumn> columns =
        Stream.of(CDataTables.INTERVAL_START, "Spend")
            .flatMap(name -> stats.field(name).stream())
            .toList();
    Map<Instant, MetadataRow> rows = new HashMap<>();
    for (Select query : during(stats, Select.of(stats, columns, account), days)) {
      database
          .rows(query)
          .forEach(row -> rows.put(row.get(CDataTables.INTERVAL_START, Instant.class), row));
    }
    return days.dates().map(date -> day(new DayRange(date, date, days.zone()), rows)).toList();
  }

  private AccountDay day(DayRange day, Map<Instant, MetadataRow> rows) {
    MetadataRow row = rows.get(day.start());
    long spend = row == null ? 0 : (long) row.number("Spend");
    // Snap finalizes a day 48 hours after its end.
    boolean isFinal = day.end().plus(Duration.ofDays(2)).isBefore(now);
    return new AccountDay(day.first(), day.start(), day.end(), isFinal, spend);
  }

  /** Asks for a window, checks that each row is of it, and says which rows are final. */
  private record WindowFilter(
      DayRange days,
      Granularity granularity,
      Instant from,
      Instant to,
      int startPlace,
      int finalPlace)
      implements Select.RowFilter {

    Select of(Select query) {
      return query
          .where("StartTime", "= ?", text(from))
          .where("EndTime", "= ?", text(to))
          .where("Granularity", "= ?", granularity.name())
          .through(this);
    }

    // Snap wants whole hours: of the account's clock for days, and of UTC for hours.
    private String text(Instant time) {
      return granularity == Granularity.HOUR
          ? time.toString().replace("Z", "+00:00")
          : DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx")
              .format(time.atZone(days.zone()));
    }

    @Override
    public boolean keeps(@Nullable Object[] row) {
      Instant start = (Instant) row[startPlace];
      if (start == null || start.isBefore(from) || !start.isBefore(to) || !startsBucket(start)) {
        throw new SourceException(
            ("the driver was asked for each %s of %s, and gave a row whose %s is %s. Its numbers"
                    + " cannot be placed; use the bundled driver.")
                .formatted(granularity, days, CDataTables.INTERVAL_START, start));
      }
      if (finalPlace >= 0) {
        Instant finalized = (Instant) row[finalPlace];
        row[finalPlace] = finalized != null && !end(start).isAfter(finalized);
      }
      return true;
    }

    private boolean startsBucket(Instant start) {
      return granularity == Granularity.HOUR || day(start).start().equals(start);
    }

    private Instant end(Instant start) {
      return granularity == Granularity.HOUR ? start.plusSeconds(3600) : day(start).end();
    }

    private DayRange day(Instant start) {
      LocalDate date = LocalDate.ofInstant(start, days.zone());
      return new DayRange(date, date, days.zone());
    }
  }
}
