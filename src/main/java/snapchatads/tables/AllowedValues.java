package snapchatads.tables;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** At least the values of one column that can pass a query's conditions. */
public sealed interface AllowedValues {
  /** Those that are in both, of which the other is of the same kind. */
  AllowedValues and(AllowedValues other);

  AllowedValues or(AllowedValues other);

  /** For a text column. Null is never among them. */
  record AllowedTexts(Set<String> values) implements AllowedValues {
    @Override
    public AllowedValues and(AllowedValues other) {
      Set<String> both = new TreeSet<>(values);
      both.retainAll(((AllowedTexts) other).values);
      return new AllowedTexts(both);
    }

    @Override
    public AllowedValues or(AllowedValues other) {
      Set<String> either = new TreeSet<>(values);
      either.addAll(((AllowedTexts) other).values);
      return new AllowedTexts(either);
    }
  }

  /** Both ends are included. */
  record InstantRange(Instant first, Instant last) {
    InstantRange within(InstantRange other) {
      return new InstantRange(
          first.isAfter(other.first) ? first : other.first,
          last.isBefore(other.last) ? last : other.last);
    }

    boolean isEmpty() {
      return first.isAfter(last);
    }
  }

  /** For a column of instants, or of dates. As in SQL, a date stands for its midnight in UTC. */
  record AllowedTimes(List<InstantRange> ranges, boolean withNull) implements AllowedValues {
    public static final AllowedTimes ALL =
        new AllowedTimes(List.of(new InstantRange(Instant.MIN, Instant.MAX)), true);

    public AllowedTimes {
      ranges = ranges.stream().filter(range -> !range.isEmpty()).distinct().toList();
    }

    public static Instant midnight(LocalDate day) {
      return day.atStartOfDay().toInstant(ZoneOffset.UTC);
    }

    public boolean anyBetween(Instant first, Instant last) {
      for (InstantRange range : ranges) {
        if (!range.first.isAfter(last) && !range.last.isBefore(first)) {
          return true;
        }
      }
      return false;
    }

    public boolean contains(Instant instant) {
      return anyBetween(instant, instant);
    }

    @Override
    public AllowedValues and(AllowedValues other) {
      AllowedTimes times = (AllowedTimes) other;
      return new AllowedTimes(
          ranges.stream().flatMap(range -> times.ranges.stream().map(range::within)).toList(),
          withNull && times.withNull);
    }

    @Override
    public AllowedValues or(AllowedValues other) {
      AllowedTimes times = (AllowedTimes) other;
      List<InstantRange> either = new ArrayList<>(ranges);
      either.addAll(times.ranges);
      return new AllowedTimes(either, withNull || times.withNull);
    }
  }
}
