package snapchatads.cli.target;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.cli.console.LineSplitter;
import snapchatads.cli.console.Stderr;
import snapchatads.config.value.JsonFiles;

/**
 * Takes the lines that a target prints, and saves those that are state, without building a tree.
 */
final class TargetStateReader {
  private static final int EXCERPT = 80;
  private static final int MOST_BYTES = (int) JsonFiles.LIMITS.getMaxDocumentLength();
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(JsonFiles.LIMITS)
          .build();

  private final StateFile file;
  private final Stderr stderr;
  private boolean sawOtherOutput;
  private boolean lineHasBookmarks;
  private boolean confirmed;
  private @Nullable String problem;

  TargetStateReader(StateFile file, Stderr stderr) {
    this.file = file;
    this.stderr = stderr;
  }

  OutputStream newStream() {
    return new LineSplitter(MOST_BYTES, this::take);
  }

  /** Waits for a state that is being saved, however slow the disk. */
  synchronized boolean any() {
    return confirmed;
  }

  /** Why the latest state is not in the file. */
  synchronized Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  private synchronized void take(ByteBuffer line) {
    try {
      ByteBuffer state = stateIn(line);
      if (state == null) {
        ignore(line);
        return;
      }
      file.save(state);
      problem = null;
    } catch (IOException e) {
      problem = e.getMessage();
    }
    confirmed = true;
  }

  private void ignore(ByteBuffer line) {
    // Far more than is shown, since a secret that is cut cannot be masked.
    String start = UTF_8.decode(line.limit(Math.min(line.limit(), 1 << 16))).toString().strip();
    if (!start.isEmpty() && !sawOtherOutput) {
      sawOtherOutput = true;
      String masked = stderr.masked(start);
      stderr.warn(
          "Ignoring what the target prints other than state, such as: "
              + masked.substring(0, Math.min(masked.length(), EXCERPT)));
    }
  }

  private @Nullable ByteBuffer stateIn(ByteBuffer line) throws IOException {
    lineHasBookmarks = false;
    try (JsonParser parser = JSON.createParser(line.array(), line.arrayOffset(), line.limit())) {
      ByteBuffer state =
          parser.nextToken() == JsonToken.START_OBJECT ? stateIn(line, parser) : null;
      return parser.nextToken() == null ? state : null;
    } catch (IOException e) {
      if (lineHasBookmarks
          && (line.limit() == MOST_BYTES || e instanceof StreamConstraintsException)) {
        throw new IOException(
            "The state that the target printed is past the limit of a state file (%d MB, %d JSON tokens), and was not saved. Split the accounts or streams between jobs."
                .formatted(MOST_BYTES >> 20, JsonFiles.LIMITS.getMaxTokenCount()),
            e);
      }
      return null;
    }
  }

  /**
   * The object that the parser has entered if it has bookmarks, or the value of a STATE message.
   * Being JSON is not enough: a log line in JSON would wipe out every bookmark.
   */
  private @Nullable ByteBuffer stateIn(ByteBuffer line, JsonParser parser) throws IOException {
    int start = (int) parser.currentTokenLocation().getByteOffset();
    boolean hasBookmarks = false;
    boolean isMessage = false;
    ByteBuffer value = null;
    for (String name; (name = parser.nextFieldName()) != null; ) {
      boolean isObject = parser.nextToken() == JsonToken.START_OBJECT;
      hasBookmarks |= isObject && name.equals("bookmarks");
      lineHasBookmarks |= hasBookmarks;
      isMessage |= name.equals("type") && parser.getText().equals("STATE");
      if (isObject && name.equals("value")) {
        value = stateIn(line, parser);
      }
      parser.skipChildren();
    }
    int end = (int) parser.currentLocation().getByteOffset();
    return isMessage ? value : hasBookmarks ? line.slice(start, end - start) : null;
  }
}
