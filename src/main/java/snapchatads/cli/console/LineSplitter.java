package snapchatads.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/**
 * Hands on what is written to it line by line. An endless line is cut, so it cannot fill the heap.
 */
public final class LineSplitter extends OutputStream {
  private final int longest;
  private final Consumer<String> consumer;
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();

  public LineSplitter(int longest, Consumer<String> consumer) {
    this.longest = longest;
    this.consumer = consumer;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int start = offset;
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] == '\n') {
        keep(bytes, start, i);
        endLine();
        start = i + 1;
      }
    }
    keep(bytes, start, offset + length);
  }

  @Override
  public void close() {
    if (line.size() > 0) {
      endLine();
    }
  }

  private void keep(byte[] bytes, int start, int end) {
    line.write(bytes, start, Math.min(end - start, longest - line.size()));
  }

  private void endLine() {
    String text = line.toString(UTF_8);
    line.reset();
    consumer.accept(text.stripTrailing());
  }
}
