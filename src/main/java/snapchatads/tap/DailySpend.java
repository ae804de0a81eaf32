package snapchatads.tap;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.Days;

/** The spend in a stream's rows by day, in millionths, and the days that Snap may still change. */
final class DailySpend {
  private final NavigableMap<LocalDate, Long> micros = new TreeMap<>();
  private final NavigableSet<LocalDate> open = new TreeSet<>();
  private final List<Days> complete = new ArrayList<>();

  void add(LocalDate date, long spend, boolean isFinal) {
    micros.merge(date, spend, Math::addExact);
    if (!isFinal) {
      open.add(date);
    }
  }

  /** Takes over the days of a window that has been read to its end. */
  void addComplete(Days window, DailySpend read) {
    complete.add(window);
    micros.putAll(read.micros);
    open.addAll(read.open);
  }

  NavigableMap<LocalDate, Long> micros() {
    return micros;
  }

  @Nullable LocalDate firstOpenDay() {
    return open.isEmpty() ? null : open.first();
  }

  boolean isSettled(LocalDate date) {
    return !open.contains(date) && complete.stream().anyMatch(days -> days.contains(date));
  }
}
