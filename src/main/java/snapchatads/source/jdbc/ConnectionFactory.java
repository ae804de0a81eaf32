package snapchatads.source.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import snapchatads.source.schema.SourceException;

/** Opens a driver's connections, and knows their ways. The defaults suit the bundled driver. */
public interface ConnectionFactory {
  Connection connect() throws SQLException;

  default String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Makes a statement ready to run with these values. */
  default void prepare(PreparedStatement statement, List<Object> parameters) throws SQLException {
    for (int i = 0; i < parameters.size(); i++) {
      statement.setObject(i + 1, parameters.get(i));
    }
  }

  /** Called after each use of a connection, whether that failed or not. */
  default void release(Connection connection) {}

  /** The failure as the user is to see it. */
  default SourceException explain(SQLException failure) {
    return new SourceException(
        SourceException.Reach.of(failure), String.valueOf(failure.getMessage()), true, failure);
  }
}
