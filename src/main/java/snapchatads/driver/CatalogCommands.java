package snapchatads.driver;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SHOW TABLES and DESCRIBE, as the queries that answer them. */
final class CatalogCommands {
  private static final Pattern SHOW_TABLES = Pattern.compile("(?i)\\s*+SHOW\\s++TABLES[\\s;]*+");
  private static final Pattern DESCRIBE =
      Pattern.compile("(?i)\\s*+DESC(?:RIBE)?\\s++(?:TABLE\\s++)?([\\w.\"]++)[\\s;]*+");

  private CatalogCommands() {}

  /** Any other SQL stays as it is. */
  static String translate(String sql, Connection h2) throws SQLException {
    if (SHOW_TABLES.matcher(sql).matches()) {
      return """
          SELECT table_name, remarks AS description FROM information_schema.tables
          WHERE table_schema = 'public' ORDER BY table_name""";
    }
    Matcher describe = DESCRIBE.matcher(sql);
    if (!describe.matches()) {
      return sql;
    }
    // H2 finds the table under any of its names, or says that there is none.
    try (PreparedStatement all = h2.prepareStatement("SELECT * FROM " + describe.group(1))) {
      return """
          SELECT column_name, LOWER(data_type) AS type, is_nullable = 'NO' AS is_key,
            remarks AS description
          FROM information_schema.columns WHERE table_name = %s ORDER BY ordinal_position"""
          .formatted(all.enquoteLiteral(all.getMetaData().getTableName(1)));
    }
  }
}
