package snapchatads.cli.context;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import snapchatads.api.error.SnapException;
import snapchatads.cli.console.Stdout;
import snapchatads.cli.output.SqlErrorMessages;
import snapchatads.destination.DestinationException;
import snapchatads.source.schema.SourceException;
import snapchatads.support.InputException;

/** What the user is told about anything that was thrown, and the exit code that goes with it. */
public record ErrorReport(ExitCode exitCode, List<String> messages) {

  public static ErrorReport of(Throwable thrown) {
    if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
      return failed("Java ran out of memory. Give it more, for example with JAVA_OPTS=-Xmx1g.");
    }
    if (thrown instanceof InputException wrong) {
      return new ErrorReport(ExitCode.WRONG_INPUT, wrong.problems());
    }

    if (thrown instanceof SourceException) {
      return thrown.getCause() == null ? failed(messageOf(thrown)) : of(thrown.getCause());
    }
    if (thrown instanceof SQLException sql) {
      return sql.getCause() instanceof InputException wrong
          ? of(wrong)
          : failed(SqlErrorMessages.shorten(sql));
    }
    if (thrown instanceof UncheckedIOException unchecked) {
      return of(Objects.requireNonNull(unchecked.getCause()));
    }
    if (thrown instanceof Stdout.WriteException) {
      return failed("Cannot write to stdout: " + thrown.getMessage() + ". The output is cut off.");
    }
    if (thrown instanceof IOException
        || thrown instanceof SnapException
        || thrown instanceof DestinationException) {
      return failed(messageOf(thrown));
    }
    return failed("Unexpected " + thrown + ". Run again with --verbose for the stack trace.");
  }

  private static ErrorReport failed(String message) {
    return new ErrorReport(ExitCode.FAILED, List.of(message));
  }

  private static String messageOf(Throwable thrown) {
    return Objects.requireNonNullElse(thrown.getMessage(), thrown.toString());
  }
}
