package snapchatads.acceptance.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Readers of the tap's stdout that react to what is written. */
public final class Readers {
  public interface Reaction {
    void happen() throws IOException;
  }

  private Readers() {}

  static OutputStream onText(String text, Reaction reaction) {
    return when(written -> written.contains(text), reaction);
  }

  public static OutputStream afterWrites(int count, Reaction reaction) {
    AtomicInteger left = new AtomicInteger(count);
    return when(written -> left.getAndDecrement() <= 0, reaction);
  }

  private static OutputStream when(Predicate<String> due, Reaction reaction) {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        if (due.test(new String(bytes, offset, length, UTF_8))) {
          reaction.happen();
        }
      }
    };
  }
}
