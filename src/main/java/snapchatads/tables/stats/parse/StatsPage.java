package snapchatads.tables.stats.parse;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.cache.Spool;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/**
 * The rows of one stats reply, packed to about a twentieth of its size. A reply is parsed once,
 * into this, and used only when it has proved whole.
 *
 * <p>JSON keys come in any order, so rows are added before the bucket that they belong to is known,
 * and buckets before their entity.
 */
public final class StatsPage {
  private static final int ABSENT = 0;
  private static final int ZERO = 1;
  private static final int WHOLE = 2;
  private static final int DECIMAL = 3;
  private static final int WIDE_DECIMAL = 4;

  private final StatsQuery query;
  private final Spool rows;
  private final Spool buckets;
  private final List<String> ids = new ArrayList<>();
  private final List<List<String>> dimensions = new ArrayList<>();
  private final Map<List<String>, Integer> dimensionNumbers = new HashMap<>();
  private int bucketCount;
  private int rowsInBucket;
  private @Nullable Instant finalUntil;

  StatsPage(StatsQuery query, ReadCache snapshot) {
    this.query = query;
    this.rows = snapshot.newSpool();
    this.buckets = snapshot.newSpool();
  }

  public StatsQuery query() {
    return query;
  }

  /** Every entity in the reply, with or without rows. */
  public List<String> ids() {
    return ids;
  }

  void addRow(List<String> dimension, @Nullable Object[] values) {
    Integer number = dimensionNumbers.putIfAbsent(dimension, dimensions.size());
    if (number == null) {
      number = dimensions.size();
      dimensions.add(dimension);
    }
    write(rows, number);
    for (Object value : values) {
      writeValue(value);
    }
    rowsInBucket++;
  }

  /** Puts the rows added since the last bucket into this one, or into none. */
  void endBucket(@Nullable Instant start) {
    if (rowsInBucket > 0) {
      write(buckets, ids.size());
      write(buckets, start == null ? 0 : start.getEpochSecond());
      write(buckets, rowsInBucket);
      bucketCount++;
      rowsInBucket = 0;
    }
  }

  void endEntity(String id) {
    ids.add(id);
  }

  void finalUntil(Instant instant) {
    finalUntil = instant;
  }

  void finish() {
    rows.close();
    buckets.close();
  }

  public void discard() {
    rows.discard();
    buckets.discard();
  }

  /** Hands on the rows with the given metrics, all of which the page's query asked for. */
  public void replay(List<Metric> wanted, StatsRow.Sink sink)
      throws SnapException, InterruptedException {
    int[] places = query.report().metrics().stream().mapToInt(wanted::indexOf).toArray();
    Spool.Input bucketInput = buckets.input();
    Spool.Input rowInput = rows.input();
    for (int bucket = 0; bucket < bucketCount; bucket++) {
      String id = ids.get((int) read(bucketInput));
      long second = read(bucketInput);
      Instant start = Instant.ofEpochSecond(second);
      for (long left = read(bucketInput); left > 0; left--) {
        List<String> dimension = dimensions.get((int) read(rowInput));
        @Nullable Object[] values = new Object[wanted.size()];
        for (int place : places) {
          Object value = readValue(rowInput);
          if (place >= 0) {
            values[place] = value;
          }
        }
        if (second != 0) {
          sink.add(new StatsRow(id, start, dimension, values, finalUntil));
        }
      }
    }
  }

  private void writeValue(@Nullable Object value) {
    if (value instanceof Long whole) {
      rows.write(whole == 0 ? ZERO : WHOLE);
      if (whole != 0) {
        write(rows, whole);
      }
    } else if (value instanceof BigDecimal decimal && decimal.precision() <= 18) {
      rows.write(DECIMAL);
      write(rows, decimal.unscaledValue().longValueExact());
      write(rows, decimal.scale());
    } else if (value != null) {
      rows.write(WIDE_DECIMAL);
      value.toString().chars().forEach(rows::write);
      rows.write(0);
    } else {
      rows.write(ABSENT);
    }
  }

  private static @Nullable Object readValue(Spool.Input input) {
    return switch (input.read()) {
      case ABSENT -> null;
      case ZERO -> 0L;
      case WHOLE -> read(input);
      case DECIMAL -> BigDecimal.valueOf(read(input), (int) read(input));
      default -> {
        StringBuilder digits = new StringBuilder();
        for (int digit = input.read(); digit > 0; digit = input.read()) {
          digits.append((char) digit);
        }
        yield new BigDecimal(digits.toString());
      }
    };
  }

  /** Seven bits a byte, so that the small numbers that fill a reply take one or two. */
  private static void write(Spool spool, long number) {
    long rest = number;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      spool.write((int) rest | 0x80);
    }
    spool.write((int) rest);
  }

  private static long read(Spool.Input input) {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      int next = input.read();
      number |= (long) (next & 0x7f) << shift;
      if (next < 0x80) {
        return number;
      }
    }
  }
}
