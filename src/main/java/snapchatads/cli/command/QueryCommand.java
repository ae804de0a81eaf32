package snapchatads.cli.command;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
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
import snapchatads.cli.console.TextTable.Heading;
import snapchatads.cli.context.CommandContext;
import snapchatads.cli.context.ExitCode;
import snapchatads.cli.output.QueryFormat;
import snapchatads.cli.output.QueryFormat.RowWriter;
import snapchatads.cli.output.SqlErrorMessages;
import snapchatads.cli.query.QueryOutput;
import snapchatads.cli.query.QueryWarnings;
import snapchatads.cli.query.SqlAdvice;
import snapchatads.cli.query.SqlText;
import snapchatads.config.Config;
import snapchatads.row.DataType;
import snapchatads.source.schema.JdbcValues;
import snapchatads.support.Chains;
import snapchatads.support.InputException;
import snapchatads.support.Product;

@Command(
    description = QueryCommand.PURPOSE,
    customSynopsis = Product.NAME + " query [OPTIONS] [SQL]",
    footer = {
      "",
      "Examples:",
      "  tap-snapchat-ads query --demo \"SHOW TABLES\"",
      "  tap-snapchat-ads query --config config.json \"SELECT * FROM ads\" > ads.csv",
      "  tap-snapchat-ads query --config config.json -f report.sql"
    })
final class QueryCommand implements CliCommand {
  static final String PURPOSE = "Run SQL over live data.";

  @Parameters(
      arity = "0..1",
      paramLabel = "SQL",
      description = "One SELECT, SHOW TABLES or DESCRIBE. Default: what stdin holds.")
  @Nullable String typed;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "Take the SQL from this file.")
  @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table, csv or jsonl. Default: table on a terminal, otherwise csv.")
  @Nullable QueryFormat format;

  @Override
  public ExitCode run(CommandContext invocation) throws SQLException, IOException {
    String sql = SqlText.read(typed, file, invocation.environment());
    Config config = invocation.configWithCredentials();
    try (Connection connection = invocation.connect(config);
        Statement statement = connection.createStatement()) {
      List<SQLWarning> warnings;
      try (QueryOutput output = new QueryOutput(statement, invocation);
          ResultSet rows = statement.executeQuery(sql)) {
        print(rows, format(invocation), output);
        warnings =
            Chains.warnings(rows.getWarnings(), statement.getWarnings(), connection.getWarnings());
      } catch (SQLException e) {
        if (SqlErrorMessages.isMistake(e)) {
          throw new InputException(SqlAdvice.explain(e, sql, connection));
        }
        throw e;
      }
      return QueryWarnings.verdict(warnings, config, invocation.stderr());
    }
  }

  private static void print(ResultSet rows, QueryFormat format, OutputStream output)
      throws SQLException, IOException {
    ResultSetMetaData columns = rows.getMetaData();
    DataType[] types = new DataType[columns.getColumnCount()];
    List<Heading> headings = new ArrayList<>();
    for (int i = 0; i < types.length; i++) {
      types[i] = JdbcValues.typeOf(columns.getColumnTypeName(i + 1));
      headings.add(new Heading(columns.getColumnLabel(i + 1), types[i].isNumber()));
    }
    // Read before the header is written, so that a query that cannot start prints nothing.
    boolean more = rows.next();
    RowWriter writer = format.open(headings, output);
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
}
