package snapchatads.tables.stats.parse;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.cache.Spool;
import snapchatads.tables.stats.model.BucketTime;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.MetricCatalog;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/**
 * The rows of one stats reply, packed to about a twentieth of its size. A reply is parsed once,
 * into this, and used only when it has proved whole. Nothing of it stays in the heap, since whole
 * windows wait to be confirmed.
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

  /** An entity's rows of one time, or some of them. */
  public record Bucket(String id, BucketTime time, long spend, boolean hasNumbers) {}

  private record PackedBucket(@Nullable Bucket bucket, long rowCount) {}

  private final StatsQuery query;
  private final int spendPlace;
  private final Spool rows;
  private final Spool buckets;
  private final Spool names;
  private int bucketCount;
  private int rowsInBucket;
  private long spendInBucket;
  private boolean numbersInBucket;
  private @Nullable Instant finalUntil;

  StatsPage(StatsQuery query, ReadCache snapshot) {
    this.query = query;
    this.spendPlace = query.report().metrics().indexOf(MetricCatalog.SPEND);
    this.rows = snapshot.newSpool();
    this.buckets = snapshot.newSpool();
    this.names = snapshot.newSpool();
  }

  public StatsQuery query() {
    return query;
  }

  /** Every entity in the reply, with or without rows. */
  public List<String> ids() {
    return readTexts(names.input());
  }

  /** Reads no row, and so takes little time. */
  public Stream<Bucket> buckets() {
    return packed(ids()).map(PackedBucket::bucket).filter(Objects::nonNull);
  }

  void addRow(int dimensionNumber, @Nullable Object[] values) {
    write(rows, dimensionNumber);
    for (Object value : values) {
      writeValue(value);
    }
    rowsInBucket++;
    spendInBucket += values[spendPlace] instanceof Long spend ? spend : 0;
    numbersInBucket = numbersInBucket || !StatsRow.areEmpty(values);
  }

  /** Puts the rows added since the last bucket into this one, or into none. */
  void endBucket(int entityNumber, @Nullable BucketTime time) {
    if (rowsInBucket > 0) {
      write(buckets, rowsInBucket);
      write(buckets, time == null ? 0 : entityNumber + 1);
      if (time != null) {
        write(buckets, time.day().toEpochDay());
        write(buckets, time.hour() == null ? 0 : time.hour().getEpochSecond());
        write(buckets, spendInBucket);
        write(buckets, numbersInBucket ? 1 : 0);
      }
      bucketCount++;
      rowsInBucket = 0;
      spendInBucket = 0;
      numbersInBucket = false;
    }
  }

  void finalUntil(Instant instant) {
    finalUntil = instant;
  }

  /** Both are in the order of their numbers. */
  void finish(Collection<String> ids, Collection<List<String>> dimensions) {
    writeTexts(ids);
    write(names, dimensions.size());
    dimensions.forEach(this::writeTexts);
    List.of(rows, buckets, names).forEach(Spool::close);
  }

  public void discard() {
    List.of(rows, buckets, names).forEach(Spool::discard);
  }

  /** Hands on the rows of some buckets. A metric that the page's query lacks is null. */
  public void replay(List<Metric> metrics, Predicate<Bucket> wanted, StatsRow.Sink sink)
      throws SnapException, InterruptedException {
    int[] places = query.report().metrics().stream().mapToInt(metrics::indexOf).toArray();
    Spool.Input nameInput = names.input();
    List<String> ids = readTexts(nameInput);
    List<List<String>> dimensions =
        IntStream.range(0, (int) read(nameInput)).mapToObj(unused -> readTexts(nameInput)).toList();
    Spool.Input rowInput = rows.input();
    for (Iterator<PackedBucket> all = packed(ids).iterator(); all.hasNext(); ) {
      PackedBucket next = all.next();
      Bucket bucket = next.bucket() != null && wanted.test(next.bucket()) ? next.bucket() : null;
      for (long left = next.rowCount(); left > 0; left--) {
        List<String> dimension = dimensions.get((int) read(rowInput));
        @Nullable Object[] values = new Object[metrics.size()];
        for (int place : places) {
          Object value = readValue(rowInput);
          if (place >= 0) {
            values[place] = value;
          }
        }
        if (bucket != null) {
          sink.add(new StatsRow(bucket.id(), bucket.time(), dimension, values, finalUntil));
        }
      }
    }
  }

  private Stream<PackedBucket> packed(List<String> ids) {
    Spool.Input input = buckets.input();
    return IntStream.range(0, bucketCount).mapToObj(unused -> readBucket(input, ids));
  }

  private static PackedBucket readBucket(Spool.Input input, List<String> ids) {
    long rowCount = read(input);
    int entity = (int) read(input);
    if (entity == 0) {
      return new PackedBucket(null, rowCount);
    }
    LocalDate day = LocalDate.ofEpochDay(read(input));
    long hour = read(input);
    BucketTime time = new BucketTime(day, hour == 0 ? null : Instant.ofEpochSecond(hour));
    return new PackedBucket(
        new Bucket(ids.get(entity - 1), time, read(input), read(input) == 1), rowCount);
  }

  private void writeTexts(Collection<String> texts) {
    write(names, texts.size());
    texts.forEach(text -> writeText(names, text));
  }

  private static List<String> readTexts(Spool.Input input) {
    return IntStream.range(0, (int) read(input)).mapToObj(unused -> readText(input)).toList();
  }

  private static void writeText(Spool spool, String text) {
    write(spool, text.length());
    text.chars().forEach(unit -> write(spool, unit));
  }

  private static String readText(Spool.Input input) {
    char[] text = new char[(int) read(input)];
    for (int i = 0; i < text.length; i++) {
      text[i] = (char) read(input);
    }
    return new String(text);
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
      writeText(rows, value.toString());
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
      default -> new BigDecimal(readText(input));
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
