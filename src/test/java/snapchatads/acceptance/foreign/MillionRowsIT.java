package snapchatads.acceptance.foreign;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import snapchatads.testkit.Launched;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

class MillionRowsIT {
  /** It has no primary key, so the tap must also remember a million keys. */
  private static final String TABLE =
      """
      CREATE TABLE wide AS SELECT x id, x + 1 a, x + 2 b, x + 3 c, x + 4 d, x + 5 e, x + 6 f,
        MOD(x, 7) g, MOD(x, 2) = 0 h, CAST(x AS NUMERIC(12, 2)) i, CAST(x AS DOUBLE) / 8 j,
        'name ' || x k, 'note ' || x l, 'ACTIVE' m, 'USD' n, CAST(NULL AS VARCHAR) o,
        DATE '2026-01-01' p, DATEADD(SECOND, x, TIMESTAMP '2026-01-01 00:00:00') q,
        TIMESTAMP WITH TIME ZONE '2026-01-01 00:00:00+01' r, X'00ff' s
      FROM SYSTEM_RANGE(1, 1000000)
      """;

  @Test
  void twentyColumnsSyncInASmallHeap(@TempDir Path folder) throws SQLException {
    String url = "jdbc:h2:" + folder.resolve("wide");
    try (Connection connection =
            DriverManager.getConnection(url + ";LAZY_QUERY_EXECUTION=TRUE;MAX_COMPACT_TIME=0");
        Statement statement = connection.createStatement()) {
      statement.execute(TABLE);
    }
    String counted = "\"$0\" \"$@\" | grep -c -e '\"RECORD\"' -e '\"STATE\"'";

    TapRun run =
        Tap.alone()
            .set("jdbc_url", url)
            .variable("JAVA_OPTS", "-Xmx256m")
            .launchWith(List.of("sh", "-c", counted, Launched.EXECUTABLE.toString()))
            .finish();

    assertThat(run.errors()).isEmpty();
    assertThat(run.stdout().strip()).as("the records and the last STATE").isEqualTo("1000001");
  }
}
