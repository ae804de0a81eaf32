package snapchatads.tap.read.stats;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.Granularity;
import snapchatads.destination.RowGrid;
import snapchatads.destination.RowKey;
import snapchatads.destination.TimeSpan;
import snapchatads.row.StreamColumn;
import snapchatads.source.schema.AccountDay;
import snapchatads.tap.read.ReadContext;

/** The places that the rows of one window can take, and the row of zeros for each. */
final class WindowGrid implements RowGrid {
  private static final int SECONDS_IN_HOUR = 3600;

  /** A day's row starts near its midnight, whichever rules of the zone it was made by. */
  private static final Duration HALF_A_DAY = Duration.ofHours(12);

  private final ReadContext context;
  private final StatsStream stream;
  private final Granularity granularity;
  private final DayRange window;
  private final UnrecordedRows unrecorded;
  private final int idPlace;
  private final int startPlace;
  private final int[] dimensionPlaces;
  private final Map<Instant, LocalDate> datesByStart = new HashMap<>();
  private final NavigableMap<Instant, AccountDay> days = new TreeMap<>();

  /**
   * @param columns those of the rows that are given to it
   */
  WindowGrid(
      StatsStream stream, List<StreamColumn> columns, DayRange window, UnrecordedRows unrecorded) {
    this.context = stream.context();
    this.stream = stream;
    this.granularity = stream.granularity();
    this.window = window;
    this.unrecorded = unrecorded;
    StreamColumn start = stream.stats().start();
    idPlace = columns.indexOf(stream.stats().id());
    startPlace = start == null ? -1 : columns.indexOf(start);
    dimensionPlaces =
        context.stream().table().dimension().stream().mapToInt(columns::indexOf).toArray();
  }

  /** The day that a bucket of a series starts in. */
  static LocalDate dayOf(long bucket, Granularity granularity, ZoneId zone) {
    return granularity == Granularity.HOUR
        ? LocalDate.ofInstant(Instant.ofEpochSecond(bucket * SECONDS_IN_HOUR), zone)
        : granularity.firstDayOf(bucket);
  }

  @Override
  public String shape() {
    return stream.shape();
  }

  // Snap's hours can be a little outside the days that Java knows.
  @Override
  public long firstBucket() {
    return granularity == Granularity.HOUR
        ? bucket(window.start().minus(HALF_A_DAY))
        : bucket(window.start());
  }

  @Override
  public long endBucket() {
    return switch (granularity) {
      case HOUR -> bucket(window.end().plus(HALF_A_DAY));
      case DAY, WEEK, MONTH -> granularity.numberOf(window.last()) + 1;
      case TOTAL, LIFETIME -> 1;
    };
  }

  private long bucket(Instant start) {
    return switch (granularity) {
      case HOUR -> start.getEpochSecond() / SECONDS_IN_HOUR;
      case DAY -> nearestDay(start).toEpochDay();
      case WEEK, MONTH -> granularity.numberOf(nearestDay(start));
      case TOTAL, LIFETIME -> 0;
    };
  }

  private LocalDate nearestDay(Instant start) {
    return datesByStart.computeIfAbsent(
        start, unused -> LocalDate.ofInstant(start.plus(HALF_A_DAY), window.zone()));
  }

  @Override
  public RowKey keyOf(@Nullable Object[] row) {
    List<String> dimension = new ArrayList<>(dimensionPlaces.length);
    for (int place : dimensionPlaces) {
      dimension.add(String.valueOf(row[place]));
    }
    return new RowKey(String.valueOf(row[idPlace]), dimension, bucket(startOf(row)));
  }

  private Instant startOf(@Nullable Object[] row) {
    return startPlace >= 0 && row[startPlace] instanceof Instant start ? start : window.start();
  }

  /** For a period its first day, and for totals their last. */
  LocalDate dateOf(@Nullable Object[] row) {
    return switch (granularity) {
      case HOUR -> dayAt(startOf(row)).date();
      case DAY, WEEK, MONTH -> nearestDay(startOf(row));
      case TOTAL, LIFETIME -> window.last();
    };
  }

  @Override
  public Instant start(long bucket) {
    return switch (granularity) {
      // Hours are the account's own, even where its midnight is off the hour.
      case HOUR ->
          Instant.ofEpochSecond(
              bucket * SECONDS_IN_HOUR + window.start().getEpochSecond() % SECONDS_IN_HOUR);
      case DAY, WEEK, MONTH -> day(granularity.firstDayOf(bucket)).start();
      case TOTAL, LIFETIME -> window.start();
    };
  }

  /** Where the rows of these days lie. */
  TimeSpan span(DayRange some) {
    if (!granularity.isSeries()) {
      return TimeSpan.ALL;
    }
    boolean hourly = granularity == Granularity.HOUR;
    // A period has room for its row's start in any former zone.
    Duration lead = granularity.isPeriod() ? Duration.ofDays(3) : HALF_A_DAY;
    Instant from = hourly ? day(some.first()).start() : some.start().minus(lead);
    Instant to = hourly ? day(some.last()).end() : some.widened(granularity).end().minus(lead);
    // The first and last rows of a former zone can lie outside every day of the new one.
    ZoneId former = unrecorded.formerZone();
    if (former == null) {
      return new TimeSpan(from, to);
    }
    Instant formerFrom = some.first().atStartOfDay(former).toInstant();
    boolean isFirst =
        some.first().equals(stream.wanted().first()) && unrecorded.isFirstDayHeld(some.first());
    return new TimeSpan(
        isFirst && formerFrom.isBefore(from) ? formerFrom : from,
        some.end().isAfter(context.source().now()) ? Instant.MAX : to);
  }

  private AccountDay day(LocalDate date) {
    return dayAt(date.atStartOfDay(window.zone()).toInstant().plus(HALF_A_DAY));
  }

  /** Asks the source, whose rules for the zone may be newer than Java's. */
  private AccountDay dayAt(Instant time) {
    if (days.isEmpty()) {
      stream.daysOrPeriod(window).forEach(day -> days.put(day.start(), day));
    }
    return Objects.requireNonNullElse(days.floorEntry(time), days.firstEntry()).getValue();
  }

  @Override
  public @Nullable Object[] zeroRow(RowKey key) {
    Instant start = start(key.bucket());
    return zeroRow(key, start, () -> dayAt(start));
  }

  private @Nullable Object[] zeroRow(RowKey key, Instant start, Supplier<AccountDay> day) {
    context.rows().incrementAndGet();
    List<StreamColumn> columns = context.stream().columns();
    @Nullable Object[] row = new Object[columns.size()];
    for (int i = 0; i < row.length; i++) {
      StreamColumn column = columns.get(i);
      row[i] =
          switch (column.type()) {
            case INTEGER -> 0L;
            case DECIMAL -> BigDecimal.valueOf(0, Objects.requireNonNullElse(column.scale(), 0));
            case TEXT -> stream.label(column, key.id());
            case DATE -> day.get().date();
            case BOOLEAN -> day.get().isFinal();
            case INSTANT ->
                i == startPlace || column.name().equals("start_time")
                    ? start
                    : column.name().equals("end_time") ? end(start, day) : null;
            case JSON, BYTES -> null;
          };
    }
    row[idPlace] = key.id();
    for (int i = 0; i < dimensionPlaces.length; i++) {
      row[dimensionPlaces[i]] = key.dimension().get(i);
    }
    return row;
  }

  private Instant end(Instant start, Supplier<AccountDay> day) {
    return switch (granularity) {
      case HOUR -> start.plusSeconds(SECONDS_IN_HOUR);
      case DAY, WEEK, MONTH -> day.get().end();
      case TOTAL, LIFETIME -> window.end();
    };
  }

  @Override
  public void findUnrecorded(Consumer<RowKey> keys) {
    unrecorded.find(this, keys);
  }

  @Override
  public boolean hasFormerKeys() {
    return (granularity == Granularity.DAY || granularity.isPeriod())
        && unrecorded.formerZone() != null;
  }

  @Override
  public @Nullable Object @Nullable [] formerZeroRow(RowKey key) {
    LocalDate date = granularity.firstDayOf(key.bucket());
    DayRange former =
        new DayRange(
            date, granularity.lastDay(date), Objects.requireNonNull(unrecorded.formerZone()));
    boolean sameKey =
        granularity
            .firstDay(nearestDay(former.start()))
            .atStartOfDay(window.zone())
            .toInstant()
            .equals(former.start());
    // A whole period must not go for the few hours that it shares with one that is read.
    boolean unread =
        granularity.isPeriod()
            && !stream.wanted().contains(date)
            && !window.only(date).start().isAfter(context.source().now());
    return sameKey || unread || !unrecorded.outdated().contains(date)
        ? null
        : zeroRow(
            key, former.start(), () -> new AccountDay(date, former.start(), former.end(), true, 0));
  }
}
