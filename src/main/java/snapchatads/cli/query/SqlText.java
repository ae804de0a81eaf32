package snapchatads.cli.query;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import snapchatads.cli.context.ProcessEnvironment;
import snapchatads.support.FileErrors;
import snapchatads.support.InputException;

/** The user's SQL, from the command line, a file or stdin. */
public final class SqlText {
  private static final int MOST_MEGABYTES = 10;

  private SqlText() {}

  public static String read(
      @Nullable String typed, @Nullable Path file, ProcessEnvironment environment)
      throws IOException {
    if (typed != null && file != null) {
      throw new InputException("Give the SQL or --file, not both.");
    }
    String sql = "";
    if ("-".equals(typed) || Path.of("-").equals(file)) {
      sql = decode(environment.stdin());
    } else if (typed != null) {
      sql = typed;
    } else if (file != null) {
      sql = read(file);
    } else if (environment.terminal().console() == null) {
      sql = decode(environment.stdin());
    }
    if (sql.isBlank()) {
      throw new InputException("The SQL is missing or empty. Try: query \"SHOW TABLES\"");
    }
    return sql;
  }

  private static String read(Path file) {
    try (InputStream bytes = Files.newInputStream(file)) {
      return decode(bytes);
    } catch (IOException e) {
      String reason = e instanceof NoSuchFileException ? "it does not exist" : FileErrors.reason(e);
      throw new InputException("Cannot read the SQL file " + file + ": " + reason + ".");
    }
  }

  /** Notepad and PowerShell start a file with a byte-order mark, and may write UTF-16. */
  private static String decode(InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MOST_MEGABYTES << 20);
    if (in.read() >= 0) {
      throw new InputException("The SQL is longer than " + MOST_MEGABYTES + " MB.");
    }
    boolean wide = bytes.length > 0 && (bytes[0] & 0xFE) == 0xFE;
    try {
      String text = (wide ? UTF_16 : UTF_8).newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new InputException("The SQL is not UTF-8. Save it as that.");
    }
  }
}
