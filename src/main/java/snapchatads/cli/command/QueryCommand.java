package snapchatads.cli.command;

import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import snapchatads.cli.console.Stderr;
import snapchatads.cli.console.TextTable.Heading;
import snapchatads.cli.context.CommandContext;
import snapchatads.cli.context.ExitCode;
import snapchatads.cli.output.QueryFormat;
import snapchatads.cli.output.QueryFormat.RowWriter;
import snapchatads.cli.output.SqlErrorMessages;
import snapchatads.row.DataType;
import snapchatads.source.schema.JdbcValues;
import snapchatads.support.InputException;
import snapchatads.support.Product;

@Command(
    description = QueryCommand.PURPOSE,
    customSynopsis = Product.NAME + " query [OPTIONS] SQL",
    footer = {
      "",
      "Examples:",
      "  tap-snapchat-ads query --demo \"SELECT TableName FROM sys_tables\"",
      "  tap-snapchat-ads query --config config.json \"SELECT * FROM ads\" > ads.csv",
      "  tap-snapchat-ads query --config config.json -- \"$(cat report.sql)\""
    })
final class QueryCommand implements CliCommand {
  static final String PURPOSE = "Run SQL over live data.";

  @Parameters(arity = "0..1", paramLabel = "SQL", description = "One SELECT statement.")
  String sql = "";

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table, csv or jsonl. Default: table on a terminal, otherwise csv.")
  @Nullable QueryFormat format;

  @Override
  public ExitCode run(CommandContext invocation) throws SQLException, IOException {
    if (sql.isBlank()) {
      throw new InputException(
          "The SQL is missing or empty. Try: SELECT TableName FROM sys_tables");
    }
    try (Connection connection = invocation.connect();
        Statement statement = connection.createStatement()) {
      try (ResultSet rows = statement.executeQuery(sql)) {
        print(rows, invocation);
        warn(
            invocation.stderr(),
            rows.getWarnings(),
            statement.getWarnings(),
            connection.getWarnings());
      } catch (SQLException e) {
        if (SqlErrorMessages.isMistake(e)) {
          throw new InputException(SqlErrorMessages.explain(e, connection));
        }
        throw e;
      }
    }
    return ExitCode.COMPLETE;
  }

  private void print(ResultSet rows, CommandContext invocation) throws SQLException, IOException {
    ResultSetMetaData columns = rows.getMetaData();
    DataType[] types = new DataType[columns.getColumnCount()];
    List<Heading> headings = new ArrayList<>();
    for (int i = 0; i < types.length; i++) {
      types[i] = JdbcValues.typeOf(columns.getColumnTypeName(i + 1));
      headings.add(new Heading(columns.getColumnLabel(i + 1), types[i].isNumber()));
    }
    // Read before the header is written, so that a query that cannot start prints nothing.
    boolean more = rows.next();
    RowWriter writer = format(invocation).open(headings, invocation.stdout());
    @Nullable Object[] row = new Object[types.length];
    try {
      for (; more; more = rows.next()) {
        for (int i = 0; i < types.length; i++) {
          row[i] = JdbcValues.readOrText(types[i], rows, i + 1);
        }
        writer.write(row);
      }
    } finally {
      writer.flush();
    }
  }

  private QueryFormat format(CommandContext invocation) {
    if (format != null) {
      return format;
    }
    return invocation.environment().terminal().stdout() ? QueryFormat.TABLE : QueryFormat.CSV;
  }

  /** A driver may put one warning in several chains. */
  private static void warn(Stderr stderr, @Nullable SQLWarning... chains) {
    List<String> messages = new ArrayList<>();
    for (SQLWarning chain : chains) {
      for (SQLWarning warning = chain; warning != null; warning = warning.getNextWarning()) {
        messages.add(SqlErrorMessages.shorten(warning));
      }
    }
    messages.stream().distinct().forEach(stderr::warn);
  }
}
