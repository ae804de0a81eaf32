package snapchatads.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.world.World;
import snapchatads.testkit.Sql;

final class ReadOnlyTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO ads (id) VALUES ('x')",
        "UPDATE ads SET name = 'x'",
        "DELETE FROM ads",
        "SELECT * FROM FINAL TABLE (INSERT INTO ads (id) VALUES ('x'))",
        "DROP TABLE ads",
        "CREATE TABLE t (x INT)",
        "CREATE LOCAL TEMPORARY TABLE t (x INT)",
        "SELECT 1; CREATE LOCAL TEMPORARY TABLE t (x INT)",
        "SET PASSWORD 'x'",
        "SHUTDOWN",
        "CREATE ALIAS lines FOR 'java.lang.System.lineSeparator'",
        "SELECT CAST(X'aced000574000161' AS JAVA_OBJECT)",
        "SELECT FILE_READ('$old')",
        "SELECT FILE_WRITE('x', '$new')",
        "SELECT * FROM CSVREAD('$old')",
        "CALL CSVWRITE('$new', 'SELECT 1')",
        "SCRIPT TO '$new'",
        "RUNSCRIPT FROM '$old'",
        "SELECT * FROM LINK_SCHEMA('s', '', 'jdbc:h2:mem:other', '', '', 'PUBLIC')"
      })
  void onlyQueriesOverSnapsDataRun(String template, @TempDir Path folder)
      throws SQLException, IOException {
    Path old = Files.writeString(folder.resolve("old"), "SELECT 1");
    Path created = folder.resolve("new");
    String text = template.replace("$old", old.toString()).replace("$new", created.toString());
    try (Sql sql = new Sql(World.empty(), "");
        Statement statement = sql.connection().createStatement()) {
      assertThatThrownBy(
              () -> {
                statement.execute(text);
                Sql.rows(statement.getResultSet());
              })
          .isInstanceOf(SQLException.class)
          .hasMessageMatching("(?s).*(read-only|rights|Java objects).*");
      assertThat(created).doesNotExist();
      assertThat(sql.number("SELECT 1")).isEqualTo(1);
    }
  }
}
