package snapchatads.destination.file;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.atomic.AtomicLong;
import snapchatads.destination.DestinationException;
import snapchatads.support.Product;

/** The hidden folder in a destination, held by one run: the manifest, and files in the making. */
final class WorkFolder implements Closeable {
  private final Path path;
  private final Path scratch;
  private final FileChannel lock;
  private final AtomicLong scratchFiles = new AtomicLong();

  static Path in(Path folder) {
    return folder.resolve("." + Product.NAME);
  }

  /** The lock is the operating system's, so it ends with the process, however that ends. */
  WorkFolder(Path folder) throws IOException {
    path = in(folder);
    scratch = path.resolve("scratch");
    Files.createDirectories(scratch);
    lock = FileChannel.open(path.resolve("lock"), CREATE, WRITE);
    if (!tryLock()) {
      lock.close();
      throw new DestinationException(
          "Another run is still loading into %s, so this one did nothing. Let it finish first."
              .formatted(folder),
          null);
    }
    emptyScratch();
  }

  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  Path resolve(String name) {
    return path.resolve(name);
  }

  /** A file that this run deletes at its end, or else the next at its start. */
  Path newScratchFile() {
    return scratch.resolve(scratchFiles.incrementAndGet() + ".tmp");
  }

  private void emptyScratch() throws IOException {
    try (DirectoryStream<Path> files = Files.newDirectoryStream(scratch)) {
      for (Path file : files) {
        Files.deleteIfExists(file);
      }
    }
  }

  static void flushFile(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      channel.force(true);
    }
  }

  /** Makes the renames in a folder outlast a power cut. */
  static void flushFolder(Path folder) throws IOException {
    try (FileChannel channel = FileChannel.open(folder)) {
      channel.force(true);
    } catch (AccessDeniedException e) {
      // Windows does not open folders.
    }
  }

  /** Puts a draft in a file's place in one step, with that file's permissions. */
  static void replace(Path file, Path draft) throws IOException {
    Files.createDirectories(requireNonNull(file.getParent()));
    PosixFileAttributeView old = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (old != null
        && Files.exists(file)
        && !old.readAttributes().permissions().equals(Files.getPosixFilePermissions(draft))) {
      Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
    }
    Files.move(draft, file, ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    try (lock) {
      emptyScratch();
    }
  }
}
