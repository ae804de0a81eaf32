package snapchatads.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A file that only its owner can read, and that is whole at every moment, a power cut included. */
public record PrivateFile(Path path) {

  /** Follows a symbolic link, which a rename would otherwise replace. */
  public static PrivateFile at(Path path) throws IOException {
    return new PrivateFile(Files.exists(path) ? path.toRealPath() : path.toAbsolutePath());
  }

  /** Fails as {@link #replace} would, before the work whose result is to be saved. */
  public void requireReplaceable() throws IOException {
    Files.delete(newDraft());
  }

  public void replace(String content) throws IOException {
    replace(UTF_8.encode(content));
  }

  public void replace(ByteBuffer... parts) throws IOException {
    Path draft = newDraft();
    try {
      try (FileChannel out = FileChannel.open(draft, WRITE, SYNC)) {
        while (Stream.of(parts).anyMatch(ByteBuffer::hasRemaining)) {
          out.write(parts);
        }
      }
      Files.move(draft, path, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Java makes a temporary file readable by its owner only. */
  private Path newDraft() throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new IOException("it is not a regular file");
    }
    return Files.createTempFile(requireNonNull(path.getParent()), "." + path.getFileName(), ".tmp");
  }
}
