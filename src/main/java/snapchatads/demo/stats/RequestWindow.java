package snapchatads.demo.stats;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.world.SnapTimes;

/** The time that a stats request covers; the end is not included. */
public record RequestWindow(Instant start, Instant end) {
  private static final int MOST_DAYS = 31;
  private static final Duration MOST_HOURS = Duration.ofDays(7);

  /** The request's window, or null where it may have none. */
  public static @Nullable RequestWindow parse(Call call, Grain grain, ZoneId zone) {
    boolean any = call.has("start_time") || call.has("end_time");
    if (!any && !grain.isSeries()) {
      return null;
    }
    if (grain == Grain.LIFETIME) {
      throw Refusal.unsupportedStats("LIFETIME takes no start_time or end_time");
    }
    if (!call.has("start_time") || !call.has("end_time")) {
      throw Refusal.unsupportedStats(grain + " needs both start_time and end_time");
    }
    Instant start = edge(call, "start_time", grain, zone);
    Instant end = edge(call, "end_time", grain, zone);
    if (!end.isAfter(start)) {
      throw Refusal.unsupportedStats("end_time must be after start_time");
    }
    if (grain == Grain.HOUR && Duration.between(start, end).compareTo(MOST_HOURS) > 0) {
      throw Refusal.unsupportedStats("HOUR cannot cover more than 7 days");
    }
    long days =
        ChronoUnit.DAYS.between(LocalDate.ofInstant(start, zone), LocalDate.ofInstant(end, zone));
    if (grain == Grain.DAY && days > MOST_DAYS) {
      throw Refusal.unsupportedStats("DAY must cover less than 32 days");
    }
    return new RequestWindow(start, end);
  }

  private static Instant edge(Call call, String name, Grain grain, ZoneId zone) {
    Instant time = instant(call, name, grain == Grain.HOUR ? ZoneOffset.UTC : zone);
    ZonedDateTime local = time.atZone(zone);
    if (time.equals(SnapTimes.start(local.toLocalDate(), zone))) {
      return time;
    }
    if (!local.truncatedTo(ChronoUnit.HOURS).isEqual(local)
        && !time.truncatedTo(ChronoUnit.HOURS).equals(time)) {
      throw Refusal.unsupportedStats(name + " must be on the hour");
    }
    if (grain != Grain.HOUR) {
      throw Refusal.unsupportedStats(name + " must be midnight in the account's zone, " + zone);
    }
    return time;
  }

  public static Instant instant(Call call, String name, ZoneId withoutOffset) {
    String text = call.parameter(name);
    try {
      var parsed =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              text.contains("T") ? text : text + "T00:00",
              OffsetDateTime::from,
              LocalDateTime::from);
      return parsed instanceof LocalDateTime local
          ? local.atZone(withoutOffset).toInstant()
          : Instant.from(parsed);
    } catch (DateTimeException e) {
      throw Refusal.invalid(name, text);
    }
  }
}
