package snapchatads.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** A command's output. A failed write can be told from any other IOException. */
public final class Stdout extends FilterOutputStream {
  private volatile boolean broken;

  public static final class WriteException extends IOException {
    WriteException(IOException cause) {
      super(cause.getMessage(), cause);
    }
  }

  public Stdout(OutputStream out) {
    super(out);
  }

  public boolean isBroken() {
    return broken;
  }

  public void println(String text) {
    try {
      write((text.stripTrailing() + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      out.write(bytes, offset, length);
    } catch (IOException e) {
      broken = true;
      throw new WriteException(e);
    }
  }
}
