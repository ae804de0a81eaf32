package snapchatads.cli.console;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * Hands on what is written to it line by line. An endless line is cut, so it cannot fill the heap.
 */
public final class LineSplitter extends ByteArrayOutputStream {
  private final int longest;
  private final Consumer<ByteBuffer> consumer;

  /** The consumer may use a line, which includes its line break, only until it returns. */
  public LineSplitter(int longest, Consumer<ByteBuffer> consumer) {
    this.longest = longest;
    this.consumer = consumer;
  }

  @Override
  public synchronized void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    int start = offset;
    for (int end = offset + 1; end <= offset + length; end++) {
      if (bytes[end - 1] == '\n') {
        super.write(bytes, start, Math.min(end - start, longest - count));
        close();
        start = end;
      }
    }
    super.write(bytes, start, Math.min(offset + length - start, longest - count));
  }

  /** Ends the line. */
  @Override
  public synchronized void close() {
    ByteBuffer line = ByteBuffer.wrap(buf, 0, count);
    reset();
    if (line.hasRemaining()) {
      consumer.accept(line);
    }
  }
}
