package snapchatads.calendar;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Any days of the years 1970 to 9999. Immutable. */
public final class DaySet {
  public static final DaySet NONE = new DaySet(new BitSet());

  private static final String THROUGH = "..";

  private final BitSet days;

  private DaySet(BitSet days) {
    this.days = days;
  }

  public static DaySet of(@Nullable DayRange range) {
    return range == null ? NONE : between(range.first(), range.last());
  }

  /** Both are included. */
  public static DaySet between(LocalDate first, LocalDate last) {
    BitSet days = new BitSet();
    if (!last.isBefore(first) && last.toEpochDay() >= 0) {
      days.set((int) Math.max(0, first.toEpochDay()), Math.toIntExact(last.toEpochDay()) + 1);
    }
    return new DaySet(days);
  }

  public static DaySet of(Stream<LocalDate> dates) {
    BitSet days = new BitSet();
    dates.forEach(date -> days.set(Math.toIntExact(date.toEpochDay())));
    return new DaySet(days);
  }

  /** Reads what {@link #toString} gave. */
  public static DaySet parse(String text) {
    DaySet all = NONE;
    for (String run : text.isEmpty() ? new String[0] : text.split(" ", -1)) {
      String[] ends = run.split(Pattern.quote(THROUGH), 2);
      all = all.and(between(parseDay(ends[0]), parseDay(ends[ends.length - 1])));
    }
    return all;
  }

  public static LocalDate parseDay(String text) {
    LocalDate day = LocalDate.parse(text);
    if (day.getYear() < 1970 || day.getYear() > 9999) {
      throw new DateTimeException("out of range");
    }
    return day;
  }

  public DaySet and(DaySet other) {
    return changed(copy -> copy.or(other.days));
  }

  public DaySet without(DaySet other) {
    return changed(copy -> copy.andNot(other.days));
  }

  public DaySet within(DaySet other) {
    return changed(copy -> copy.and(other.days));
  }

  /** With all days of the weeks or months that these touch. */
  public DaySet widened(Granularity granularity) {
    return runs(ZoneOffset.UTC).stream()
        .map(run -> of(run.widened(granularity)))
        .reduce(NONE, DaySet::and);
  }

  private DaySet changed(Consumer<BitSet> change) {
    BitSet copy = (BitSet) days.clone();
    change.accept(copy);
    return new DaySet(copy);
  }

  public boolean contains(LocalDate day) {
    return day.toEpochDay() >= 0 && days.get(Math.toIntExact(day.toEpochDay()));
  }

  public boolean isEmpty() {
    return days.isEmpty();
  }

  public int count() {
    return days.cardinality();
  }

  /** From the first day to the last; empty if there is none. */
  public DayRange span(ZoneId zone) {
    return range(Math.max(0, days.nextSetBit(0)), days.length() - 1, zone);
  }

  /** The stretches without a gap. */
  public List<DayRange> runs(ZoneId zone) {
    List<DayRange> runs = new ArrayList<>();
    for (int first = days.nextSetBit(0);
        first >= 0;
        first = days.nextSetBit(days.nextClearBit(first))) {
      runs.add(range(first, days.nextClearBit(first) - 1, zone));
    }
    return runs;
  }

  /** The fewest windows that hold these days. Days between them cost no request of their own. */
  public List<DayRange> windows(Granularity granularity, ZoneId zone) {
    List<DayRange> windows = new ArrayList<>();
    for (int first = days.nextSetBit(0); first >= 0; ) {
      DayRange longest = range(first, first + 40, zone).windows(granularity).get(0);
      int last = Math.max(first, days.previousSetBit((int) longest.last().toEpochDay()));
      windows.add(range(first, last, zone));
      first = days.nextSetBit(last + 1);
    }
    return windows;
  }

  private static DayRange range(int first, int last, ZoneId zone) {
    return new DayRange(LocalDate.ofEpochDay(first), LocalDate.ofEpochDay(last), zone);
  }

  /** Such as {@code 2026-03-01..2026-03-09 2026-03-12}. */
  @Override
  public String toString() {
    return runs(ZoneOffset.UTC).stream()
        .map(run -> run.first() + (run.count() == 1 ? "" : THROUGH + run.last()))
        .collect(Collectors.joining(" "));
  }
}
