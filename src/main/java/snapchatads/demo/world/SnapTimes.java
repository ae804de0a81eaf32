package snapchatads.demo.world;

import static snapchatads.demo.world.SeededRandom.WHOLE;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Snap's way of writing instants, and how far its numbers have come at a given moment. */
public final class SnapTimes {
  /** Where every lifetime report starts. */
  public static final LocalDate FIRST_DAY = LocalDate.of(2016, 9, 26);

  private static final DateTimeFormatter FORMAT =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT);
  private static final long UPDATE_SECONDS = 15 * 60;

  /** The share of a day's traffic, in percent, that has passed at each hour of the clock. */
  private static final List<Integer> RHYTHM =
      List.of(
          0, 3, 5, 7, 9, 11, 13, 16, 20, 24, 28, 32, 36, 41, 46, 51, 56, 61, 67, 73, 79, 85, 91, 96,
          100);

  private SnapTimes() {}

  public static String text(Instant time, ZoneId zone) {
    return FORMAT.format(time.atZone(zone));
  }

  public static Instant start(LocalDate day, ZoneId zone) {
    return day.atStartOfDay(zone).toInstant();
  }

  /** Numbers are updated every quarter of an hour. */
  public static Instant lastUpdate(Instant now) {
    return Instant.ofEpochSecond(now.getEpochSecond() / UPDATE_SECONDS * UPDATE_SECONDS);
  }

  /** A day is final 48 hours after its end. */
  public static Instant finalizedUntil(Instant now, ZoneId zone) {
    return start(LocalDate.ofInstant(now.minus(Duration.ofDays(2)), zone), zone);
  }

  /** The share of a day's traffic that lies before an instant, however long the day is. */
  public static long shareBefore(Instant time, LocalDate day, ZoneId zone) {
    long start = start(day, zone).getEpochSecond();
    long length = start(day.plusDays(1), zone).getEpochSecond() - start;
    long passed = Math.max(0, time.getEpochSecond() - start);
    if (passed >= length) {
      return WHOLE;
    }
    int hour = (int) (passed * 24 / length);
    long rise = (long) RHYTHM.get(hour + 1) - RHYTHM.get(hour);
    return (RHYTHM.get(hour) * length + rise * (passed * 24 % length)) * (WHOLE / 100) / length;
  }
}
