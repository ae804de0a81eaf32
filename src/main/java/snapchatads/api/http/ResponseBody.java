package snapchatads.api.http;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;

/**
 * A reply's bytes as they arrive. An interrupt fails the read, and leaves the thread's flag set.
 */
final class ResponseBody extends InputStream {
  private final Exchange exchange;
  private final Queue<ByteBuffer> buffers = new ArrayDeque<>();
  private boolean ended;

  ResponseBody(Exchange exchange) {
    this.exchange = exchange;
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    while (!ended) {
      ByteBuffer buffer = buffers.peek();
      if (buffer == null) {
        fetch();
      } else if (buffer.hasRemaining()) {
        int count = Math.min(length, buffer.remaining());
        buffer.get(target, offset, count);
        return count;
      } else {
        buffers.remove();
      }
    }
    return -1;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  /** Java 17's gzip stream stops at the end of a member unless this promises more. */
  @Override
  public int available() {
    return ended ? 0 : 1;
  }

  private void fetch() throws IOException {
    try {
      List<ByteBuffer> chunk = exchange.awaitChunk();
      if (chunk == null) {
        ended = true;
      } else {
        buffers.addAll(chunk);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
