package snapchatads.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import snapchatads.demo.world.World;
import snapchatads.testkit.Sql;

final class MetadataTest {
  @Test
  void systemTablesAndJdbcMetadataAgreeWithSelect() throws SQLException {
    try (Sql sql = new Sql(World.empty(), "");
        Statement statement = sql.connection().createStatement()) {
      DatabaseMetaData metadata = sql.connection().getMetaData();
      assertThat(Sql.rows(metadata.getTables(null, "public", null, null)))
          .extracting(row -> row.get(2))
          .containsAll(sql.column("SELECT TableName FROM sys_tables"))
          .contains("ads", "ad_stats_daily");

      ResultSetMetaData selected =
          statement.executeQuery("SELECT * FROM ad_stats_daily LIMIT 0").getMetaData();
      List<Object> names = new ArrayList<>();
      for (int i = 1; i <= selected.getColumnCount(); i++) {
        names.add(selected.getColumnLabel(i));
      }
      assertThat(
              sql.column(
                  "SELECT ColumnName FROM sys_tablecolumns WHERE TableName = 'ad_stats_daily'"
                      + " ORDER BY Ordinal"))
          .isEqualTo(names);
      assertThat(Sql.rows(metadata.getColumns(null, null, "ad_stats_daily", null)))
          .extracting(row -> row.get(3))
          .isEqualTo(names);
      assertThat(sql.rows("SELECT * FROM sys_requests")).isEmpty();
    }
  }

  @Test
  void amountsHaveAScaleAndJsonIsMarked() throws SQLException {
    try (Sql sql = new Sql(World.empty(), "")) {
      String columns = "SELECT DISTINCT ColumnName FROM sys_tablecolumns WHERE ";
      assertThat(sql.column(columns + "NumericScale = 6 AND DataTypeName = 'decimal'"))
          .contains("spend_amount")
          .allMatch(name -> name.toString().endsWith("_amount"));
      assertThat(sql.column(columns + "NumericScale IS NULL AND DataTypeName = 'decimal'"))
          .contains("frequency");
      assertThat(sql.column(columns + "IsJson AND TableName = 'ad_accounts'"))
          .contains("funding_source_ids")
          .doesNotContain("name");
    }
  }

  @Test
  void keysAreListedUnderCDatasNameToo() throws SQLException {
    try (Sql sql = new Sql(World.empty(), "")) {
      assertThat(
              sql.column(
                  "SELECT ColumnName FROM sys_keycolumns WHERE TableName = 'AdStats' AND IsKey"))
          .containsExactly("id", "start_time");
    }
  }

  @Test
  void theDemoNeedsNoCredentials() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:cdata:snapchatads:Demo=true");
        Statement statement = connection.createStatement()) {
      assertThat(Sql.rows(statement.executeQuery("SELECT id FROM ads LIMIT 5"))).hasSize(5);
    }
  }

  @Test
  void withNoTokenTheMessagePointsToAuth() throws SQLException {
    String url =
        "jdbc:snapchatads:InitiateOAuth=GETANDREFRESH;"
            + "ApiUrl=http://127.0.0.1:1/v1;TokenUrl=http://127.0.0.1:1/token";
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      assertThatThrownBy(() -> Sql.rows(statement.executeQuery("SELECT id FROM ads")))
          .hasMessageContaining("tap-snapchat-ads auth");
    }
  }
}
