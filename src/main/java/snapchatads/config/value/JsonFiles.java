package snapchatads.config.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import snapchatads.json.TreeReader;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;

/** Reads JSON as people save it. No error quotes the text, which may hold secrets. */
public final class JsonFiles {
  // Together these keep the tree of any file inside a 256 MB heap.
  private static final int MOST_MEGABYTES = 48;
  private static final int MOST_MILLION_TOKENS = 2;
  private static final int MOST_LEVELS = 100;

  /** What is written to be read back, as state is, must stay within these too. */
  public static final StreamReadConstraints LIMITS =
      StreamReadConstraints.builder()
          .maxDocumentLength(MOST_MEGABYTES * 1024L * 1024)
          .maxStringLength(MOST_MEGABYTES * 1024 * 1024)
          .maxTokenCount(MOST_MILLION_TOKENS * 1_000_000L)
          .maxNestingDepth(MOST_LEVELS)
          .build();

  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          // Thousands of keys that look alike are no attack in a state file.
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(LIMITS)
          .build();

  private JsonFiles() {}

  /** The file's one value. {@code what} names the file's role in errors, as in "config". */
  public static JsonNode read(Path file, String what) {
    JsonNode value = read(file, what, false);
    if (value.isMissingNode()) {
      throw new InputException(name(file, what) + " is empty. It must hold a JSON object.");
    }
    return value;
  }

  /** The last of the file's values, or a MissingNode if it has none. */
  public static JsonNode readLast(Path file, String what) {
    return read(file, what, true);
  }

  /** JSON that came as the text of a setting. */
  static JsonNode parse(String text) {
    try (JsonParser parser = LENIENT.createParser(text)) {
      return last(parser, "The value", false);
    } catch (IOException e) {
      throw new InputException("The value is not valid JSON.");
    }
  }

  private static JsonNode read(Path file, String what, boolean several) {
    try (InputStream bytes = Files.newInputStream(file);
        JsonParser parser = LENIENT.createParser(bytes)) {
      return last(parser, name(file, what), several);
    } catch (IOException e) {
      throw new InputException(name(file, what) + unreadable(file, e));
    }
  }

  private static JsonNode last(JsonParser parser, String name, boolean several) throws IOException {
    try {
      JsonNode last = MissingNode.getInstance();
      while (parser.nextToken() != null) {
        if (!several && !last.isMissingNode()) {
          throw new InputException(
              name
                  + " goes on after its JSON value ends,"
                  + at(parser.currentTokenLocation())
                  + " Check that one pair of braces encloses everything.");
        }
        last = new FileTreeReader(parser, name).read();
      }
      return last;
    } catch (StreamConstraintsException e) {
      throw new InputException(
          name
              + (" is past a limit: " + MOST_MEGABYTES + " MB, ")
              + (MOST_MILLION_TOKENS + " million JSON tokens, " + MOST_LEVELS + " levels of")
              + " nesting, or the length of one key or value. Check that it is the right one.");
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation() == null ? parser.currentLocation() : e.getLocation();
      throw new InputException(
          name + " is not valid JSON" + at(place) + SyntaxHints.of(e.getOriginalMessage()));
    }
  }

  private static String unreadable(Path file, IOException e) {
    if (e instanceof NoSuchFileException) {
      return " does not exist. Check the path.";
    } else if (e instanceof AccessDeniedException) {
      return " may not be read by this user. Check its permissions.";
    } else if (e instanceof CharConversionException) {
      return " is not text. Save it as UTF-8.";
    } else if (Files.isDirectory(file)) {
      return " is a directory. Name a JSON file.";
    }
    String cause = e instanceof FileSystemException named ? named.getReason() : e.getMessage();
    return " cannot be read: " + cause + ".";
  }

  private static String name(Path file, String what) {
    String path = file.toString();
    // JSON typed in place of a path holds the same secrets as a file would.
    boolean inline = path.stripLeading().startsWith("{");
    return "The " + what + " file " + (inline ? "(JSON was given in place of a path)" : path);
  }

  private static String at(JsonLocation place) {
    return " at line " + place.getLineNr() + ", column " + place.getColumnNr() + ".";
  }

  /** Refuses contradictions, and stores once the few words that a catalog repeats throughout. */
  private static final class FileTreeReader extends TreeReader {
    private static final int MOST_SHARED = 10_000;

    private final Map<String, JsonNode> shared = new HashMap<>();
    private final String name;

    FileTreeReader(JsonParser parser, String name) {
      super(parser);
      this.name = name;
    }

    @Override
    protected JsonNode text(String text) {
      if (shared.size() == MOST_SHARED) {
        shared.clear();
      }
      return shared.computeIfAbsent(text, super::text);
    }

    @Override
    protected void conflict(String key) {
      throw new InputException(
          "%s gives \"%s\" twice with different values, the second%s Keep one."
              .formatted(name, NameMatcher.shown(key), at(parser.currentTokenLocation())));
    }
  }
}
