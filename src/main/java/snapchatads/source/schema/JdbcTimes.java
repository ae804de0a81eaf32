package snapchatads.source.schema;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.time.ZoneOffset.UTC;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Date;
import org.jspecify.annotations.Nullable;
import snapchatads.source.schema.ValueType.TypeMismatch;

/**
 * Reads dates and timestamps as ISO 8601 text. Every connection works in UTC, so the classes of
 * {@code java.sql}, which all drivers have, know no clock changes here.
 */
public final class JdbcTimes {
  /** The year 1583. Before it, some drivers count by the Julian calendar and some do not. */
  private static final long GREGORIAN_MILLIS = -12_212_553_600_000L;

  /** SQLite keeps times as either. As seconds, this would be in the year 5138. */
  private static final long LEAST_MILLIS = 100_000_000_000L;

  private static final int DATE_LENGTH = 10;

  private static final long MILLIS_IN_DAY = 86_400_000;

  private record Day(long millis, String text) {}

  /** Rows repeat few dates. Threads need no lock, as an entry is immutable and names its day. */
  private static final @Nullable Day[] RECENT_DAYS = new Day[1024];

  private JdbcTimes() {}

  static @Nullable String instant(ResultSet rows, int column) throws SQLException, TypeMismatch {
    Object value = rows.getObject(column);
    return value == null ? null : text(inUtc(value, rows, column));
  }

  @SuppressWarnings("JavaUtilDate") // Drivers give them.
  public static @Nullable String date(ResultSet rows, int column)
      throws SQLException, TypeMismatch {
    Object value = rows.getObject(column);
    if (!(value instanceof java.sql.Date date) || date.getTime() < GREGORIAN_MILLIS) {
      return value == null ? null : day(inUtc(value, rows, column));
    }
    long millis = date.getTime();
    int slot = (int) (millis / MILLIS_IN_DAY) & (RECENT_DAYS.length - 1);
    Day day = RECENT_DAYS[slot];
    if (day == null || day.millis() != millis) {
      day = new Day(millis, day(inUtc(value, rows, column)));
      RECENT_DAYS[slot] = day;
    }
    return day.text();
  }

  private static String day(LocalDateTime time) throws TypeMismatch {
    if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new TypeMismatch();
    }
    byte[] text = new byte[DATE_LENGTH];
    write(time.toLocalDate(), text);
    return new String(text, ISO_8859_1);
  }

  @SuppressWarnings("JavaUtilDate") // Drivers give them.
  private static LocalDateTime inUtc(Object value, ResultSet rows, int column)
      throws SQLException, TypeMismatch {
    try {
      if (value instanceof OffsetDateTime time) {
        return time.withOffsetSameInstant(UTC).toLocalDateTime();
      } else if (value instanceof Date old) {
        int nanos = value instanceof Timestamp stamp ? stamp.getNanos() : 0;
        return old.getTime() < GREGORIAN_MILLIS
            ? ancient(old, rows, column).withNano(nanos)
            : LocalDateTime.ofEpochSecond(Math.floorDiv(old.getTime(), 1000), nanos, UTC);
      } else if (value instanceof Long || value instanceof Integer) {
        long count = ((Number) value).longValue();
        boolean millis = count >= LEAST_MILLIS || count <= -LEAST_MILLIS;
        return LocalDateTime.ofInstant(
            millis ? Instant.ofEpochMilli(count) : Instant.ofEpochSecond(count), UTC);
      } else if (value instanceof LocalDateTime local) {
        return local;
      } else if (value instanceof String || value instanceof TemporalAccessor) {
        return parse(value.toString());
      } else if (value instanceof Number || value instanceof byte[]) {
        throw new TypeMismatch();
      }
      return inUtc(rows.getTimestamp(column), rows, column);
    } catch (DateTimeException e) {
      throw new TypeMismatch();
    }
  }

  @SuppressWarnings("JavaUtilDate") // Drivers give them.
  private static LocalDateTime ancient(Date old, ResultSet rows, int column) {
    try {
      return old instanceof Timestamp
          ? rows.getObject(column, OffsetDateTime.class)
              .withOffsetSameInstant(UTC)
              .toLocalDateTime()
          : rows.getObject(column, LocalDate.class).atStartOfDay();
    } catch (SQLException | AbstractMethodError e) {
      // A driver from before java.time counts as Timestamp does.
      return new Timestamp(old.getTime()).toLocalDateTime();
    }
  }

  /** A date, with or without a time and an offset. */
  public static LocalDateTime parse(String text) {
    if (text.length() == DATE_LENGTH) {
      return LocalDate.parse(text).atStartOfDay();
    }
    TemporalAccessor time =
        DateTimeFormatter.ISO_DATE_TIME.parseBest(
            text.replaceFirst(" ", "T").replace(" ", ""),
            OffsetDateTime::from,
            LocalDateTime::from);
    return time instanceof OffsetDateTime zoned
        ? zoned.withOffsetSameInstant(UTC).toLocalDateTime()
        : (LocalDateTime) time;
  }

  /** The text of {@link Instant#toString}, whose formatter would be most of a row's cost. */
  public static String text(LocalDateTime time) throws TypeMismatch {
    byte[] text = new byte[30];
    write(time.toLocalDate(), text);
    text[10] = 'T';
    digits(time.getHour(), text, 11, 13);
    text[13] = ':';
    digits(time.getMinute(), text, 14, 16);
    text[16] = ':';
    digits(time.getSecond(), text, 17, 19);
    int nanos = time.getNano();
    int end = 19;
    if (nanos > 0) {
      text[19] = '.';
      digits(nanos, text, 20, 29);
      end = nanos % 1_000_000 == 0 ? 23 : nanos % 1000 == 0 ? 26 : 29;
    }
    text[end] = 'Z';
    return new String(text, 0, end + 1, ISO_8859_1);
  }

  private static void write(LocalDate date, byte[] text) throws TypeMismatch {
    // Targets know no other years. PostgreSQL's infinity ends here too.
    if (date.getYear() < 1 || date.getYear() > 9999) {
      throw new TypeMismatch();
    }
    digits(date.getYear(), text, 0, 4);
    text[4] = '-';
    digits(date.getMonthValue(), text, 5, 7);
    text[7] = '-';
    digits(date.getDayOfMonth(), text, 8, 10);
  }

  private static void digits(int number, byte[] text, int from, int to) {
    for (int place = to - 1, rest = number; place >= from; place--, rest /= 10) {
      text[place] = (byte) ('0' + rest % 10);
    }
  }
}
