package snapchatads.benchmark;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * The least that a Java program can do with a workload: Jackson skips over its replies, and as many
 * bytes as it gave are written, on all processors.
 */
public final class Floor {
  private Floor() {}

  public static void main(String[] repliesBytesFileAndGzip) throws IOException {
    CompletableFuture<Void> written =
        CompletableFuture.runAsync(
            () ->
                write(
                    Long.parseLong(repliesBytesFileAndGzip[1]),
                    Path.of(repliesBytesFileAndGzip[2])));
    JsonFactory json = new JsonFactory();
    try (Stream<Path> replies = Files.list(Path.of(repliesBytesFileAndGzip[0]))) {
      replies.toList().parallelStream()
          .forEach(reply -> skip(json, reply, Boolean.parseBoolean(repliesBytesFileAndGzip[3])));
    }
    written.join();
  }

  private static void skip(JsonFactory json, Path reply, boolean gzip) {
    try (InputStream file = Files.newInputStream(reply);
        JsonParser parser = json.createParser(gzip ? new GZIPInputStream(file, 16_384) : file)) {
      parser.nextToken();
      parser.skipChildren();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(long bytes, Path file) {
    byte[] block = new byte[64 * 1024];
    try (OutputStream out = Files.newOutputStream(file)) {
      for (long left = bytes; left > 0; left -= block.length) {
        out.write(block, 0, (int) Math.min(left, block.length));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
