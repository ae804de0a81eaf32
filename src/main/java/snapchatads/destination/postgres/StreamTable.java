package snapchatads.destination.postgres;

import static snapchatads.destination.postgres.PostgresText.literal;
import static snapchatads.destination.postgres.PostgresText.quoted;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import snapchatads.destination.Labels;
import snapchatads.destination.StoredLayout;
import snapchatads.destination.TimeSpan;
import snapchatads.row.StreamColumn;
import snapchatads.support.ValidText;

/** The statements that change a stream's rows. Each finds them by an index. */
record StreamTable(OwnTable own, StoredLayout layout) {
  private static final String UNIQUE_VIOLATION = "23505";
  private static final Instant FIRST_TIME = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LAST_TIME = Instant.parse("9999-12-31T23:59:59.999999999Z");

  /** Statistics know nothing of new days, and would have every row held against every other. */
  private static final String JOIN_BY_HASH = "SET LOCAL enable_nestloop = off;";

  /** Puts a slice's rows in, and takes the parent's other rows in the spans out. */
  void load(
      PostgresSession session, String parentId, CopyRows rows, List<TimeSpan> spans, Instant now)
      throws SQLException, IOException {
    for (String column : rows.beyond64Bits()) {
      widen(session, column);
    }
    String replaced = scope(parentId, spans);
    if (rows.isEmpty()) {
      remove(session, replaced, now);
    } else if (layout.keys().isEmpty()) {
      remove(session, replaced, now);
      session.copy(withColumns(own.sql()), rows.read());
    } else if (session.holds(hasRows(scope(parentId, List.of(rows.span()))))
        || !copyNew(session, rows, replaced, now)) {
      merge(session, rows, replaced, now);
    }
  }

  /**
   * The quick way, for days that the parent does not have. False if another has one of the keys.
   */
  private boolean copyNew(PostgresSession session, CopyRows rows, String replaced, Instant now)
      throws SQLException, IOException {
    session.execute("SAVEPOINT before_copy");
    try {
      remove(session, replaced, now);
      session.copy(withColumns(own.sql()), rows.read());
      return true;
    } catch (SQLException e) {
      if (!UNIQUE_VIOLATION.equals(e.getSQLState())) {
        throw e;
      }
      session.execute("ROLLBACK TO before_copy");
      return false;
    }
  }

  /**
   * Changes rows in place, and only those that differ, so that what a user has added to them stays.
   * The staging table needs no TEMP privilege, and is gone before anyone else could see it.
   */
  private void merge(PostgresSession session, CopyRows rows, String replaced, Instant now)
      throws SQLException, IOException {
    String staged = new OwnTable(own.schema(), "_tap_" + UUID.randomUUID()).sql();
    List<String> names = names(layout.columns());
    String columns = quoted("", names);
    session.execute(
        "CREATE UNLOGGED TABLE %s AS SELECT %s FROM %s WITH NO DATA"
            .formatted(staged, columns, own.sql()));
    session.copy(withColumns(staged), rows.read());
    remove(
        session,
        "%s AND NOT EXISTS (SELECT FROM %s s WHERE (%s) = (%s))"
            .formatted(replaced, staged, quoted("s.", layout.keys()), quoted("t.", layout.keys())),
        now);
    String fresh = quoted("excluded.", names);
    session.execute(
        """
        INSERT INTO %s AS t (%s) SELECT * FROM %s
        ON CONFLICT (%s) DO UPDATE SET (%2$s) = ROW(%s) WHERE ROW(%s) IS DISTINCT FROM ROW(%5$s);
        DROP TABLE %3$s
        """
            .formatted(
                own.sql(), columns, staged, quoted("", layout.keys()), fresh, quoted("t.", names)));
  }

  private void remove(PostgresSession session, String condition, Instant now) throws SQLException {
    String mark = layout.removedAt();
    session.execute(
        JOIN_BY_HASH
            + (mark == null || layout.keys().isEmpty()
                ? "DELETE FROM %s t WHERE %s".formatted(own.sql(), condition)
                : "UPDATE %s t SET %s = %s WHERE %2$s IS NULL AND %s"
                    .formatted(own.sql(), quoted(mark), time(now), condition)));
  }

  private void widen(PostgresSession session, String column) throws SQLException, IOException {
    if (session.holds(
        "pg_typeof((SELECT %s FROM %s LIMIT 0)) = 'bigint'::regtype"
            .formatted(quoted(column), own.sql()))) {
      session.execute("ALTER TABLE %s ALTER %s TYPE numeric".formatted(own.sql(), quoted(column)));
    }
  }

  /** Gives these entities' rows the labels, where they have others. */
  void relabel(PostgresSession session, String parentId, Labels labels, List<String> ids)
      throws SQLException {
    List<String> names = names(labels.columns());
    List<Object> arrays = new ArrayList<>();
    String[] idArray = ids.stream().map(ValidText::of).toArray(String[]::new);
    arrays.add(idArray);
    for (int i = 0; i < names.size(); i++) {
      int place = i;
      arrays.add(
          ids.stream()
              .map(id -> labels.valuesById().getOrDefault(id, List.of()).get(place))
              .map(value -> value == null ? null : ValidText.of(value))
              .toArray(String[]::new));
    }
    String unnest = "?::text[]" + ", ?::text[]".repeat(names.size());
    arrays.add(idArray);
    session.execute(
        JOIN_BY_HASH
            + """
            UPDATE %s t SET (%s) = ROW(%s) FROM unnest(%s) AS s (%s, %2$s)
            WHERE t.%5$s = s.%5$s AND t.%5$s = ANY (?) AND %s AND ROW(%s) IS DISTINCT FROM ROW(%3$s)
            """
                .formatted(
                    own.sql(),
                    quoted("", names),
                    quoted("s.", names),
                    unnest,
                    quoted(labels.id().name()),
                    ofParent(literal(parentId)),
                    quoted("t.", names)),
        arrays.toArray());
  }

  List<String> parentsWithoutRows(PostgresSession session, List<String> parentIds)
      throws SQLException, IOException {
    return session.query(
        "SELECT s.id FROM unnest(?::text[]) AS s (id) WHERE NOT " + parentHasRows("s.id"),
        row -> row.getString(1),
        (Object) parentIds.toArray(String[]::new));
  }

  /** The condition that the parent, given as SQL, has any row. */
  String parentHasRows(String parent) {
    return hasRows(ofParent(parent));
  }

  /** For EXISTS the planner would rather read the history, hoping for an early hit. */
  private String hasRows(String condition) {
    return layout.time() == null
        ? "EXISTS (SELECT FROM %s t WHERE %s)".formatted(own.sql(), condition)
        : "(SELECT max(%s) IS NOT NULL FROM %s t WHERE %s)"
            .formatted(quoted(layout.time()), own.sql(), condition);
  }

  private String ofParent(String parent) {
    return layout.parent() == null ? "true" : "t." + quoted(layout.parent()) + " = " + parent;
  }

  private String scope(String parentId, List<TimeSpan> spans) {
    String during = spans.stream().map(this::during).collect(Collectors.joining(" OR "));
    return ofParent(literal(parentId)) + " AND (" + (spans.isEmpty() ? "false" : during) + ")";
  }

  private String during(TimeSpan span) {
    return layout.time() == null
        ? "true"
        : "t.%s >= %s AND t.%1$s < %s"
            .formatted(quoted(layout.time()), time(span.from()), time(span.to()));
  }

  private static String time(Instant time) {
    return time.isBefore(FIRST_TIME)
        ? "'-infinity'"
        : time.isAfter(LAST_TIME) ? "'infinity'" : "'" + time + "'";
  }

  private String withColumns(String table) {
    return table + " (" + quoted("", names(layout.columns())) + ")";
  }

  private static List<String> names(Collection<StreamColumn> columns) {
    return columns.stream().map(StreamColumn::name).toList();
  }
}
