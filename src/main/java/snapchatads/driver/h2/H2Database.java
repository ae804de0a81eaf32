package snapchatads.driver.h2;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.h2.api.JavaObjectSerializer;
import org.h2.command.ddl.CreateSynonymData;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.h2.schema.Schema;
import org.h2.table.TableSynonym;
import org.h2.util.TimeZoneProvider;
import snapchatads.driver.schema.SystemTable;
import snapchatads.driver.schema.TableRegistry;
import snapchatads.tables.Table;

/** An H2 database in memory that holds our tables, for a user who may only select from them. */
public final class H2Database {
  /** Keeps SQL from making Java objects out of bytes. H2 creates it by name. */
  public static final class NoJavaObjects implements JavaObjectSerializer {
    @Override
    public byte[] serialize(Object object) throws SQLException {
      throw new SQLException("Java objects are not supported.");
    }

    @Override
    public Object deserialize(byte[] bytes) throws SQLException {
      throw new SQLException("Java objects are not supported.");
    }
  }

  private static final AtomicLong COUNT = new AtomicLong();

  // A cached plan would be shared by statements, and each plan belongs to one.
  private final String url =
      "jdbc:h2:mem:snapchatads"
          + COUNT.incrementAndGet()
          + ";DATABASE_TO_LOWER=TRUE;CASE_INSENSITIVE_IDENTIFIERS=TRUE;QUERY_CACHE_SIZE=0"
          + ";DB_CLOSE_ON_EXIT=FALSE";
  private final JdbcConnection owner;

  private final Map<SessionLocal, StatementRun> runs = new ConcurrentHashMap<>();

  public H2Database(List<Table> tables) throws SQLException {
    Function<SessionLocal, StatementRun> executions =
        each -> Objects.requireNonNull(runs.get(each));
    owner = new JdbcConnection(url, new Properties(), "owner", "", false);
    try (Statement statement = owner.createStatement()) {
      statement.execute("SET JAVA_OBJECT_SERIALIZER '" + NoJavaObjects.class.getName() + "'");
      statement.execute("CREATE USER reader PASSWORD ''");
      statement.execute("GRANT SELECT ON SCHEMA public TO reader");
    }
    // Added directly: parsing a CREATE TABLE for each would take a fifth of a second.
    SessionLocal session = (SessionLocal) owner.getSession();
    Schema schema = session.getDatabase().getMainSchema();
    for (Table table : tables) {
      schema.add(new H2Table(schema, table, executions));
      String other = TableRegistry.CDATA_NAMES.get(table.name());
      if (other != null) {
        schema.add(synonym(session, schema, other, table.name()));
      }
    }
    for (Table table : SystemTable.describing(tables)) {
      schema.add(new H2Table(schema, table, executions));
    }
  }

  private static TableSynonym synonym(
      SessionLocal session, Schema schema, String name, String table) {
    CreateSynonymData data = new CreateSynonymData();
    data.session = session;
    data.schema = schema;
    data.id = session.getDatabase().allocateObjectId();
    data.synonymName = name;
    data.synonymFor = table;
    data.synonymForSchema = schema;
    TableSynonym synonym = new TableSynonym(data);
    synonym.updateSynonymFor();
    return synonym;
  }

  public JdbcConnection connect() throws SQLException {
    JdbcConnection connection =
        new JdbcConnection(url + ";NON_KEYWORDS=VALUE,KEY", new Properties(), "reader", "", false);
    // A query means the same on every host.
    ((SessionLocal) connection.getSession()).setTimeZone(TimeZoneProvider.UTC);
    return connection;
  }

  /** Says which statement the session's next plans belong to. */
  public void attach(SessionLocal session, StatementRun run) {
    runs.put(session, run);
  }

  public void detach(SessionLocal session) {
    runs.remove(session);
  }

  public void close() throws SQLException {
    owner.close();
  }
}
