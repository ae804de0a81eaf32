package snapchatads.driver.h2;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.h2.command.CommandContainer;
import org.h2.command.Prepared;
import org.h2.command.dml.Explain;
import org.h2.command.query.Query;
import org.h2.command.query.Select;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.message.DbException;
import org.h2.table.MetaTable;
import org.h2.table.QueryExpressionTable;
import org.h2.table.Table;
import org.h2.util.DateTimeUtils;
import org.h2.util.TimeZoneProvider;
import snapchatads.driver.scan.SqlErrors;
import snapchatads.driver.scan.StatementRun;
import snapchatads.driver.schema.SystemTable;

/** A connection to H2 that prepares queries alone, and readies them to read our tables. */
public final class H2Session extends JdbcConnection {
  private final SessionLocal local = (SessionLocal) getSession();
  private final Map<SessionLocal, PlanBinder> binders;

  H2Session(String url, String user, Map<SessionLocal, PlanBinder> binders) throws SQLException {
    super(url, new Properties(), user, "", false);
    this.binders = binders;
    // A query means the same on every host.
    local.setTimeZone(TimeZoneProvider.UTC);
    local.setLazyQueryExecution(true);
  }

  /** The zone of {@code java.sql.Date} and its kin, which JDBC says is the host's. */
  @Override
  public TimeZoneProvider currentTimeZone() {
    return DateTimeUtils.getTimeZone();
  }

  /** H2's rights would let a temporary table and a new password pass. */
  public static void requireQuery(PreparedStatement statement) throws SQLException {
    if (!(H2Internals.get(statement, "command", Object.class) instanceof CommandContainer command)
        || !command.isQuery()) {
      statement.close();
      throw SqlErrors.readOnly();
    }
  }

  /** Makes the statement's next execution read through this run. */
  public void bind(PreparedStatement statement, StatementRun run, int timeoutSeconds)
      throws SQLException {
    PlanBinder binder = new PlanBinder(local, run, /* inView= */ false);
    binders.put(local, binder);
    local.setQueryTimeout((int) Math.min(Integer.MAX_VALUE, timeoutSeconds * 1000L));
    // Each new connection would make H2 plan again, and so drop what is bound here.
    H2Internals.set(commandOf(statement), "modificationMetaId", Long.MAX_VALUE);
    commandOf(statement).setPrepareAlways(false);
    Prepared plan = planOf(statement);
    try {
      if (plan instanceof Query query) {
        query.setNeverLazy(statement.getResultSetType() != ResultSet.TYPE_FORWARD_ONLY);
        binder.bind(query, Demand.AS_IT_IS, false);
      } else {
        binder.bindSubqueries(PlanTree.children(plan));
      }
    } catch (DbException e) {
      throw e.getSQLException();
    }
  }

  /** Whether a cap on its rows would falsify a sum, or hide tables and columns. */
  public static boolean isExemptFromMaxRows(PreparedStatement statement) {
    return isExempt(planOf(statement));
  }

  private static boolean isExempt(Prepared plan) {
    return PlanTree.has(
        plan,
        node ->
            node instanceof Select select
                && (select.isGroupQuery()
                    || select.getTables().stream().anyMatch(H2Session::isExempt)));
  }

  private static boolean isExempt(Table table) {
    return table instanceof H2Table ours
        ? ours.definition() instanceof SystemTable
        : table instanceof QueryExpressionTable derived
            ? isExempt(derived.getQuery())
            : table instanceof MetaTable;
  }

  private static Prepared planOf(PreparedStatement statement) {
    Prepared plan = commandOf(statement);
    return plan instanceof Explain explain ? explain.getCommand() : plan;
  }

  private static Prepared commandOf(PreparedStatement statement) {
    Object command = H2Internals.get(statement, "command", Object.class);
    return H2Internals.get(command, "prepared", Prepared.class);
  }

  /** H2 shuts the whole database down when a query runs out of memory. */
  @Override
  public boolean isClosed() throws SQLException {
    return super.isClosed() || local.getDatabase().isClosing();
  }

  @Override
  public void close() throws SQLException {
    binders.remove(local);
    super.close();
  }
}
