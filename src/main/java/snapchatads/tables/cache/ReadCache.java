package snapchatads.tables.cache;

import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import snapchatads.api.SnapApi;
import snapchatads.api.error.SnapException;
import snapchatads.config.Config;

/** One look at Snap, by a statement or by a whole sync, in which nothing is asked for twice. */
public final class ReadCache implements AutoCloseable {
  /** Work that may make requests. */
  public interface Loader<T> {
    T load() throws SnapException, InterruptedException;
  }

  /**
   * Something of which each cache has one, such as a {@link Memo}, a flag or a concurrent map. Its
   * owner declares it as a constant. It is made on first use, and let go when the cache is closed.
   */
  public static final class Slot<T> {
    private final Supplier<T> create;

    public Slot(Supplier<T> create) {
      this.create = create;
    }
  }

  private final SnapApi api;
  private final Config config;
  private final Instant now;
  private final SpillFile spill = new SpillFile();
  private final Map<Slot<?>, Object> slots = new ConcurrentHashMap<>();

  public ReadCache(SnapApi api, Config config, Instant now) {
    this.api = api;
    this.config = config;
    this.now = now;
  }

  public SnapApi api() {
    return api;
  }

  public Config config() {
    return config;
  }

  public Instant now() {
    return now;
  }

  /** Room for bytes that need not fit the heap. It lasts until it or the cache is closed. */
  public Spool newSpool() {
    return new Spool(spill);
  }

  @SuppressWarnings("unchecked") // A slot holds only what it has made itself.
  public <T> T get(Slot<T> slot) {
    return (T) slots.computeIfAbsent(slot, unused -> slot.create.get());
  }

  @Override
  public void close() {
    slots.clear();
    spill.close();
  }
}
