package snapchatads.source.schema;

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

/**
 * Reads dates and timestamps. Every connection works in UTC, so the classes of {@code java.sql},
 * which all drivers have, know no clock changes here.
 */
public final class JdbcTimes {
  /** The year 1583. Before it, some drivers count by the Julian calendar and some do not. */
  private static final long GREGORIAN_MILLIS = -12_212_553_600_000L;

  /** SQLite keeps times as either. As seconds, this would be in the year 5138. */
  private static final long LEAST_MILLIS = 100_000_000_000L;

  private static final int DATE_LENGTH = 10;

  private JdbcTimes() {}

  static @Nullable Instant instant(ResultSet rows, int column) throws SQLException, TypeMismatch {
    LocalDateTime time = read(rows, column);
    return time == null ? null : time.toInstant(UTC);
  }

  static @Nullable LocalDate date(ResultSet rows, int column) throws SQLException, TypeMismatch {
    LocalDateTime time = read(rows, column);
    if (time != null && !time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new TypeMismatch();
    }
    return time == null ? null : time.toLocalDate();
  }

  private static @Nullable LocalDateTime read(ResultSet rows, int column)
      throws SQLException, TypeMismatch {
    Object value = rows.getObject(column);
    LocalDateTime time = value == null ? null : inUtc(value, rows, column);
    // Destinations know no other years. PostgreSQL's infinity ends here too.
    if (time != null && (time.getYear() < 1 || time.getYear() > 9999)) {
      throw new TypeMismatch();
    }
    return time;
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
}
