package snapchatads.report;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import snapchatads.calendar.DayRange;

/** Days as a client reads them, with the month in letters so that no country misreads one. */
public final class DayText {
  private DayText() {}

  public static String of(LocalDate day, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(day);
  }

  public static String of(DayRange days) {
    return span(days.first(), days.last());
  }

  /** Days in a row are given as one span. */
  static String of(SortedSet<LocalDate> days) {
    List<String> spans = new ArrayList<>();
    for (LocalDate first : days) {
      if (!days.contains(first.minusDays(1))) {
        LocalDate last = first;
        while (days.contains(last.plusDays(1))) {
          last = last.plusDays(1);
        }
        spans.add(span(first, last));
      }
    }
    return String.join(", ", spans);
  }

  private static String span(LocalDate first, LocalDate last) {
    String month = first.getMonth() == last.getMonth() ? "d" : "d MMM";
    String start = of(first, first.getYear() == last.getYear() ? month : "d MMM uuuu");
    return (first.equals(last) ? "" : start + " to ") + of(last, "d MMM uuuu");
  }
}
