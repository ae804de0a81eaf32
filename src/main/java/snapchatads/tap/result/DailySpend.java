package snapchatads.tap.result;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;

/** The spend in a stream's rows by day, in millionths, and the days that Snap may still change. */
public final class DailySpend {
  private final NavigableMap<LocalDate, Long> micros = new TreeMap<>();
  private final NavigableSet<LocalDate> open = new TreeSet<>();
  private final List<DayRange> complete = new ArrayList<>();

  public void add(LocalDate date, long spend, boolean isFinal) {
    micros.merge(date, spend, Math::addExact);
    if (!isFinal) {
      open.add(date);
    }
  }

  /** Takes over the days of a window that has been read to its end. */
  public void addComplete(DayRange window, DailySpend read) {
    complete.add(window);
    micros.putAll(read.micros);
    open.addAll(read.open);
  }

  public NavigableMap<LocalDate, Long> micros() {
    return micros;
  }

  public @Nullable LocalDate firstOpenDay() {
    return open.isEmpty() ? null : open.first();
  }

  public boolean isSettled(LocalDate date) {
    return !open.contains(date) && complete.stream().anyMatch(days -> days.contains(date));
  }
}
