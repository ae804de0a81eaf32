package snapchatads.tables.cache;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;

/**
 * A result, or Snap's failure to give it, that the first caller loads and the others wait for. If
 * that caller is interrupted, the next one loads.
 */
public final class Memo<T> {
  /** One memo for each key. */
  public static final class ByKey<K, V> {
    private final Map<K, Memo<V>> memos = new ConcurrentHashMap<>();

    public V get(K key, ReadCache.Loader<V> loader) throws SnapException, InterruptedException {
      return memos.computeIfAbsent(key, unused -> new Memo<>()).get(loader);
    }
  }

  private final ReentrantLock lock = new ReentrantLock();
  private @Nullable T value;
  private @Nullable SnapException failure;

  public T get(ReadCache.Loader<T> loader) throws SnapException, InterruptedException {
    lock.lockInterruptibly();
    try {
      if (failure != null) {
        throw failure;
      }
      if (value == null) {
        value = loader.load();
      }
      return value;
    } catch (SnapException e) {
      failure = e;
      throw e;
    } finally {
      lock.unlock();
    }
  }
}
