package snapchatads.report;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.SortedSet;
import java.util.stream.Collectors;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.DaySet;

/** Days as a client reads them, with the month in letters so that no country misreads one. */
public final class DayText {
  private DayText() {}

  public static String of(LocalDate day, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(day);
  }

  public static String of(DayRange days) {
    LocalDate first = days.first();
    LocalDate last = days.last();
    String month = first.getMonth() == last.getMonth() ? "d" : "d MMM";
    String start = of(first, first.getYear() == last.getYear() ? month : "d MMM uuuu");
    return (first.equals(last) ? "" : start + " to ") + of(last, "d MMM uuuu");
  }

  /** Days in a row are given as one span. */
  static String of(SortedSet<LocalDate> days) {
    return DaySet.of(days.stream()).runs(ZoneOffset.UTC).stream()
        .map(DayText::of)
        .collect(Collectors.joining(", "));
  }
}
