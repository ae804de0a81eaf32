package snapchatads.tables.cache;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Keeps blocks of bytes in the heap up to a budget, and the rest in one temporary file. */
final class SpillFile {
  static final int BLOCK_SIZE = 64 * 1024;
  private static final long HEAP_BUDGET = 24L * 1024 * 1024;

  /** Either the bytes themselves, or their place in the file. */
  @SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
  record Block(byte @Nullable [] bytes, long position, int length) {}

  private final Deque<Long> freePositions = new ArrayDeque<>();
  private long heapUsed;
  private long fileLength;
  private boolean closed;

  // A FileChannel would be closed for everyone by one interrupted scan.
  private @Nullable AsynchronousFileChannel file;

  Block store(byte[] bytes) {
    long position;
    synchronized (this) {
      if (heapUsed + bytes.length <= HEAP_BUDGET) {
        heapUsed += bytes.length;
        return new Block(bytes, -1, bytes.length);
      }
      if (freePositions.isEmpty()) {
        freePositions.push(fileLength);
        fileLength += BLOCK_SIZE;
      }
      position = freePositions.pop();
    }
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    while (buffer.hasRemaining()) {
      await(file().write(buffer, position + buffer.position()));
    }
    return new Block(null, position, bytes.length);
  }

  byte[] load(Block block) {
    if (block.bytes != null) {
      return block.bytes;
    }
    ByteBuffer buffer = ByteBuffer.allocate(block.length);
    while (buffer.hasRemaining()) {
      await(file().read(buffer, block.position + buffer.position()));
    }
    return buffer.array();
  }

  synchronized void free(Block block) {
    if (block.bytes == null) {
      freePositions.push(block.position);
    } else {
      heapUsed -= block.length;
    }
  }

  synchronized void close() {
    closed = true;
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private synchronized AsynchronousFileChannel file() {
    if (closed) {
      throw new CancellationException();
    }
    if (file == null) {
      try {
        // Unix unlinks the file as it opens, so that not even a kill leaves it behind.
        file =
            AsynchronousFileChannel.open(
                Files.createTempFile("tap-snapchat-ads", null), READ, WRITE, DELETE_ON_CLOSE);
      } catch (IOException e) {
        throw failure(e);
      }
    }
    return file;
  }

  private static void await(Future<Integer> transfer) {
    try {
      transfer.get();
    } catch (ExecutionException e) {
      throw failure(new IOException(e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    }
  }

  private static UncheckedIOException failure(IOException cause) {
    return new UncheckedIOException(
        "Cannot use a temporary file in %s (%s). Free some space, or set java.io.tmpdir."
            .formatted(System.getProperty("java.io.tmpdir"), cause.getMessage()),
        cause);
  }
}
