package snapchatads.destination.file.format;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import snapchatads.support.DaemonThreads;
import snapchatads.support.Parallel;

/** Has another thread get the next lines of a source, while these are written. */
public final class LinesAhead implements LineSource {
  private final LineSource source;
  private Future<byte[][]> coming;
  private byte[][] batch = {};
  private int position;

  public LinesAhead(LineSource source) {
    this.source = source;
    coming = fetch();
  }

  private Future<byte[][]> fetch() {
    FutureTask<byte[][]> task = new FutureTask<>(() -> source.nextBatch(Integer.MAX_VALUE));
    DaemonThreads.POOL.execute(task);
    return task;
  }

  @Override
  public byte @Nullable [] next() throws IOException {
    if (position == batch.length) {
      batch = await();
      position = 0;
      if (batch.length == 0) {
        return null;
      }
      coming = fetch();
    }
    return batch[position++];
  }

  private byte[][] await() throws IOException {
    try {
      return coming.get();
    } catch (ExecutionException e) {
      throw new IOException(Parallel.checkedCause(e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}
