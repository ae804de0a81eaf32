package snapchatads.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The files of one run of the {@link Tap}. */
final class Folder implements AutoCloseable {
  private final Path root = unchecked(() -> Files.createTempDirectory("tap-test"));

  interface Io<T> {
    T call() throws IOException;
  }

  static <T> T unchecked(Io<T> io) {
    try {
      return io.call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Path path(String name) {
    return root.resolve(name);
  }

  Path write(String name, String text) {
    return unchecked(() -> Files.writeString(path(name), text));
  }

  /** Empty if there is no such file. */
  String read(String name) {
    return Files.exists(path(name)) ? unchecked(() -> Files.readString(path(name))) : "";
  }

  @Override
  public void close() {
    try {
      if (Files.exists(root)) {
        try (Stream<Path> files = Files.list(root)) {
          files.forEach(file -> unchecked(() -> Files.deleteIfExists(file)));
        }
        Files.delete(root);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
