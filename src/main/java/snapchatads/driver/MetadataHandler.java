package snapchatads.driver;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import snapchatads.support.Product;

/** H2's metadata, but for what it would say of itself, and the keys that it does not know. */
record MetadataHandler(Connection connection, DatabaseMetaData h2) implements JdbcProxy {
  private static final String PRIMARY_KEYS =
      """
      SELECT CURRENT_CATALOG "TABLE_CAT", 'public' "TABLE_SCHEM", TableName "TABLE_NAME",
        ColumnName "COLUMN_NAME", CAST(RANK() OVER (ORDER BY Ordinal) AS SMALLINT) "KEY_SEQ",
        'pk_' || TableName "PK_NAME"
      FROM sys_tablecolumns
      WHERE COALESCE(?, CURRENT_CATALOG) = CURRENT_CATALOG AND COALESCE(?, 'public') = 'public'
        AND TableName = ? AND IsKey
      ORDER BY ColumnName""";

  @Override
  public @Nullable Object handle(Object proxy, Method method, Object[] arguments) throws Throwable {
    return switch (method.getName()) {
      case "getConnection" -> connection;
      // The URL as it was given may hold secrets.
      case "getURL" -> "jdbc:snapchatads:";
      case "getDatabaseProductName" -> "Snapchat Ads";
      case "getDriverName" -> Product.NAME;
      case "getDriverVersion", "getDatabaseProductVersion" -> Product.version();
      case "getDriverMajorVersion", "getDatabaseMajorVersion" -> SnapchatAdsDriver.version(0);
      case "getDriverMinorVersion", "getDatabaseMinorVersion" -> SnapchatAdsDriver.version(1);
      case "isReadOnly" -> true;
      case "supportsBatchUpdates",
          "supportsSelectForUpdate",
          "supportsGetGeneratedKeys",
          "usesLocalFiles" ->
          false;
      case "supportsResultSetConcurrency" ->
          arguments[1].equals(ResultSet.CONCUR_READ_ONLY)
              && h2.supportsResultSetType((Integer) arguments[0]);
      case "getTables", "getColumns" -> {
        // Names match in any case, as they do in SQL. CData's have capitals.
        if (arguments[2] instanceof String table) {
          arguments[2] = table.toLowerCase(Locale.ROOT);
        }
        yield JdbcProxy.forward(h2, method, arguments);
      }
      case "getPrimaryKeys" -> primaryKeys(arguments);
      default -> JdbcProxy.forward(h2, method, arguments);
    };
  }

  private ResultSet primaryKeys(Object[] catalogSchemaAndTable) throws SQLException {
    PreparedStatement keys = connection.prepareStatement(PRIMARY_KEYS);
    keys.closeOnCompletion();
    for (int i = 0; i < catalogSchemaAndTable.length; i++) {
      keys.setString(i + 1, (String) catalogSchemaAndTable[i]);
    }
    return keys.executeQuery();
  }
}
