package snapchatads.demo.world;

import java.time.LocalDate;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** Where an entity's numbers come from: a flight, and the days that were set by hand. */
public final class EntityNumbers {
  public volatile Flight flight = Flight.NONE;
  public final NavigableMap<Long, Edits> editsByDay = new ConcurrentSkipListMap<>();

  /** The creatives that an ad had before its present one, each by its last day. */
  final NavigableMap<Long, Entity> formerCreatives = new ConcurrentSkipListMap<>();

  /** A value that accrues between two shares of its day. */
  record Figure(long value, long from, long until) {}

  /** What was set by hand for one day. */
  public static final class Edits {
    final Map<String, Figure> figures = new ConcurrentHashMap<>();
    public final Map<String, Object> shown = new ConcurrentHashMap<>();
    final Set<String> withdrawn = ConcurrentHashMap.newKeySet();
    volatile boolean cleared;
  }

  Edits edit(LocalDate day) {
    return editsByDay.computeIfAbsent(day.toEpochDay(), unused -> new Edits());
  }

  public long firstDay() {
    return editsByDay.isEmpty() ? flight.first() : Math.min(flight.first(), editsByDay.firstKey());
  }

  public long lastDay() {
    long last = flight.last() + SimAttribution.LONG_LAG;
    return editsByDay.isEmpty() ? last : Math.max(last, editsByDay.lastKey());
  }
}
