package snapchatads.driver.h2;

import java.sql.SQLException;
import java.sql.Statement;
import java.time.temporal.WeekFields;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.h2.api.JavaObjectSerializer;
import org.h2.command.ddl.CreateSynonymData;
import org.h2.engine.Mode;
import org.h2.engine.SessionLocal;
import org.h2.expression.function.DateTimeFunction;
import org.h2.schema.Schema;
import org.h2.table.TableSynonym;
import snapchatads.driver.schema.SystemTable;
import snapchatads.driver.schema.TableRegistry;
import snapchatads.row.ViewDefinition;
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

  private static final String SETTINGS =
      ";DATABASE_TO_LOWER=TRUE;CASE_INSENSITIVE_IDENTIFIERS=TRUE;QUERY_CACHE_SIZE=0;DB_CLOSE_ON_EXIT=FALSE";
  private static final AtomicLong COUNT = new AtomicLong();

  static {
    // H2 would take the first day of the week from the host's locale.
    H2Internals.setStatic(DateTimeFunction.class, "WEEK_FIELDS", WeekFields.ISO);
  }

  private final List<Table> tables;
  private final List<ViewDefinition> views;
  private final Map<SessionLocal, PlanBinder> binders = new ConcurrentHashMap<>();
  private H2Session owner;

  public H2Database(List<Table> tables, List<ViewDefinition> views) throws SQLException {
    this.tables = tables;
    this.views = views;
    this.owner = create();
  }

  private H2Session create() throws SQLException {
    // What follows the slash is the catalog's name. A cached plan would be shared by statements.
    String url = "jdbc:h2:mem:" + COUNT.incrementAndGet() + "/snapchatads" + SETTINGS;
    H2Session owner = new H2Session(url, "owner", binders);
    try (Statement statement = owner.createStatement()) {
      statement.execute("SET JAVA_OBJECT_SERIALIZER '" + NoJavaObjects.class.getName() + "'");
      statement.execute("CREATE USER reader PASSWORD ''");
      statement.execute("GRANT SELECT ON SCHEMA public TO reader");
    }
    // Added directly: parsing a CREATE TABLE for each would take a fifth of a second.
    SessionLocal session = (SessionLocal) owner.getSession();
    Mode dialect = H2Internals.copyOf(Mode.getRegular());
    dialect.groupByColumnIndex = true;
    session.getDatabase().setMode(dialect);
    Schema schema = session.getDatabase().getMainSchema();
    Function<SessionLocal, PlanBinder> binder = each -> Objects.requireNonNull(binders.get(each));
    for (Table table : tables) {
      schema.add(new H2Table(schema, table, binder));
      String other = TableRegistry.CDATA_NAMES.get(table.name());
      if (other != null) {
        schema.add(synonym(session, schema, other, table.name()));
      }
    }
    for (Table table : SystemTable.describing(tables)) {
      schema.add(new H2Table(schema, table, binder));
    }
    for (ViewDefinition view : views) {
      try (Statement statement = owner.createStatement()) {
        statement.execute("CREATE VIEW " + view.name() + " AS " + view.select());
      }
      var made = schema.getTableOrView(session, view.name());
      made.setComment(view.description());
      view.columns().forEach((name, text) -> made.getColumn(name).setComment(text));
    }
    return owner;
  }

  private static TableSynonym synonym(
      SessionLocal session, Schema schema, String name, String table) {
    CreateSynonymData data = new CreateSynonymData();
    data.session = session;
    data.schema = schema;
    data.id = session.getDatabase().allocateObjectId();
    data.synonymName = name.toLowerCase(Locale.ROOT);
    data.synonymFor = table;
    data.synonymForSchema = schema;
    TableSynonym synonym = new TableSynonym(data);
    synonym.updateSynonymFor();
    return synonym;
  }

  public synchronized H2Session connect() throws SQLException {
    if (owner.isClosed()) {
      owner = create();
    }
    String url = owner.getMetaData().getURL() + SETTINGS;
    return new H2Session(url + ";IFEXISTS=TRUE;NON_KEYWORDS=VALUE,KEY", "reader", binders);
  }

  public synchronized void close() throws SQLException {
    owner.close();
  }
}
