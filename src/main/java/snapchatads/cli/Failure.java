package snapchatads.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.ParameterException;
import snapchatads.api.SnapException;
import snapchatads.config.ConfigException;
import snapchatads.singer.SingerException;

/** What the user is told about anything that was thrown, and the exit code that goes with it. */
record Failure(ExitCode exitCode, List<String> messages) {

  static Failure of(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
      return failed("Java ran out of memory. Give it more, for example with JAVA_OPTS=-Xmx1g.");
    }
    if (thrown instanceof ParameterException mistake) {
      return new Failure(ExitCode.WRONG_INPUT, List.of(Usage.explain(mistake)));
    }
    if (thrown instanceof ConfigException wrong) {
      return new Failure(ExitCode.WRONG_INPUT, wrong.problems());
    }
    if (thrown instanceof SingerException) {
      return new Failure(ExitCode.WRONG_INPUT, List.of(messageOf(thrown)));
    }
    if (thrown instanceof SQLException sql) {
      return sql.getCause() instanceof ConfigException wrong
          ? of(wrong)
          : failed(SqlMistakes.shorten(sql));
    }
    if (thrown instanceof UncheckedIOException unchecked) {
      return of(Objects.requireNonNull(unchecked.getCause()));
    }
    if (thrown instanceof Stdout.WriteException) {
      return failed("Cannot write to stdout: " + thrown.getMessage() + ". The output is cut off.");
    }
    if (thrown instanceof IOException || thrown instanceof SnapException) {
      return failed(messageOf(thrown));
    }
    return failed("Unexpected " + thrown + ". Run again with --verbose for the stack trace.");
  }

  /** Java's own message for the usual file errors is just the path. */
  static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "its folder does not exist";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileSystemException file && file.getReason() != null) {
      return file.getReason();
    }
    return messageOf(cause);
  }

  private static Failure failed(String message) {
    return new Failure(ExitCode.FAILED, List.of(message));
  }

  private static String messageOf(Throwable thrown) {
    return Objects.requireNonNullElse(thrown.getMessage(), thrown.toString());
  }
}
