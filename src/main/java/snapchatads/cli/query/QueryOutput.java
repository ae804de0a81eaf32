package snapchatads.cli.query;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import snapchatads.cli.console.Terminal;
import snapchatads.cli.context.CommandContext;
import snapchatads.cli.output.ProgressDisplay;
import snapchatads.support.Progress;

/** Stdout for a query's rows. A terminal shows a bar until they are done, or need its room. */
public final class QueryOutput extends FilterOutputStream {
  private final Terminal terminal;
  private @Nullable ProgressDisplay bar;

  public QueryOutput(Statement statement, CommandContext invocation) throws SQLException {
    super(invocation.stdout());
    terminal = invocation.environment().terminal();
    if (terminal.stderr() && statement.isWrapperFor(Progress.class)) {
      bar = ProgressDisplay.start(() -> progressOf(statement), terminal, invocation.stderr());
    }
  }

  private static Progress progressOf(Statement statement) {
    try {
      return statement.unwrap(Progress.class);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    if (terminal.stdout()) {
      close();
    }
    out.write(bytes, offset, length);
  }

  /** Takes the bar away. Stdout stays open. */
  @Override
  public void close() {
    if (bar != null) {
      bar.close();
      bar = null;
    }
  }
}
