package snapchatads.cli.target;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import snapchatads.cli.console.PrivateFile;
import snapchatads.support.FileErrors;
import snapchatads.support.InputException;

/**
 * The state file of {@code run}, held by one process at a time. The lock is the operating system's,
 * so it ends with the process, however that ends.
 */
public final class StateFile implements AutoCloseable {
  private final PrivateFile file;
  private final FileChannel lock;

  /** Takes the lock. */
  public StateFile(Path path) throws IOException {
    try {
      file = PrivateFile.at(path);
      file.requireReplaceable();
      // Saving replaces the state file, so the lock needs a file of its own, which stays.
      lock = FileChannel.open(Path.of(file.path() + ".lock"), CREATE, WRITE);
    } catch (IOException e) {
      throw new InputException("Cannot keep state in " + path + ": " + FileErrors.reason(e) + ".");
    }
    if (lock.tryLock() == null) {
      lock.close();
      throw new IOException(
          "Another run is still using " + path + ", so this one did nothing. Let it finish first.");
    }
  }

  public boolean exists() {
    return Files.exists(file.path());
  }

  void save(ByteBuffer json) throws IOException {
    try {
      file.replace(json, ByteBuffer.wrap(new byte[] {'\n'}));
    } catch (IOException e) {
      String problem = "Cannot save state to " + file.path() + ": " + FileErrors.reason(e);
      throw new IOException(problem + ". The next run reads these rows again.", e);
    }
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
