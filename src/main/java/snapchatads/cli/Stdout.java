package snapchatads.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** The output of a command other than a sync. A failed write says where it failed. */
final class Stdout extends FilterOutputStream {
  Stdout(OutputStream out) {
    super(out);
  }

  void println(String text) {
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
      throw new IOException(
          "Cannot write to stdout: " + e.getMessage() + ". The output is incomplete.", e);
    }
  }
}
