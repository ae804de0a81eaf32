package snapchatads.driver.h2;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.h2.message.DbException;
import org.jspecify.annotations.Nullable;
import snapchatads.driver.scan.SplitRunner;

/** A scan's rows, cut down to the columns in use and kept, up to a limit, for further passes. */
final class KeptRows {
  /** Gives rows with a value for each place in use, then null. */
  interface Pass {
    @Nullable Object @Nullable [] next();
  }

  private final SplitRunner source;
  private final int[] places;
  private final long mostValues;
  private final List<@Nullable Object[]> kept = new ArrayList<>();
  private final Map<List<Integer>, Map<List<@Nullable Object>, List<@Nullable Object[]>>> indexes =
      new HashMap<>();
  private boolean keepsAll = true;

  KeptRows(SplitRunner source, int[] places, long mostValues) {
    this.source = source;
    this.places = places;
    this.mostValues = mostValues;
  }

  boolean keepsAll() {
    return keepsAll;
  }

  void stop() {
    source.stop();
  }

  /** A pass may be left unfinished, as EXISTS does; the next one reads on from there. */
  Pass all() {
    int[] position = {0};
    return () -> keepsAll && position[0]++ < kept.size() ? kept.get(position[0] - 1) : pull();
  }

  /** The rows that have these values at these places of the table. */
  Pass find(List<Integer> keyPlaces, List<Object> key) {
    Iterator<@Nullable Object[]> found =
        indexes.computeIfAbsent(keyPlaces, this::index).getOrDefault(key, List.of()).iterator();
    return () -> found.hasNext() ? found.next() : null;
  }

  private Map<List<@Nullable Object>, List<@Nullable Object[]>> index(List<Integer> keyPlaces) {
    List<Integer> inUse = Arrays.stream(places).boxed().toList();
    int[] slots = keyPlaces.stream().mapToInt(inUse::indexOf).toArray();
    Map<List<@Nullable Object>, List<@Nullable Object[]>> index = new HashMap<>();
    Pass pass = all();
    for (@Nullable Object[] row = pass.next(); row != null; row = pass.next()) {
      index.computeIfAbsent(Arrays.asList(pick(row, slots)), unused -> new ArrayList<>(1)).add(row);
    }
    return index;
  }

  private @Nullable Object @Nullable [] pull() {
    @Nullable Object[] whole;
    try {
      whole = source.next();
    } catch (SQLException e) {
      throw DbException.convert(e);
    }
    if (whole == null) {
      return null;
    }
    @Nullable Object[] row = pick(whole, places);
    keepsAll &= (kept.size() + 1L) * (row.length + 1) <= mostValues;
    if (keepsAll) {
      kept.add(row);
    } else {
      kept.clear();
    }
    return row;
  }

  private static @Nullable Object[] pick(@Nullable Object[] row, int[] places) {
    @Nullable Object[] picked = new Object[places.length];
    for (int i = 0; i < places.length; i++) {
      picked[i] = row[places[i]];
    }
    return picked;
  }
}
