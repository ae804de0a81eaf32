package snapchatads.acceptance.stats;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import snapchatads.confirm.SpendDifference;
import snapchatads.confirm.SpendWarning;
import snapchatads.testkit.Sql;
import snapchatads.testkit.snap.TestSnap;

/** A statement's rows, each as its values between spaces, and its warnings. */
record StatsAnswer(List<String> rows, List<SQLWarning> warnings) {
  /** On a connection of its own. */
  static StatsAnswer of(TestSnap snap, Map<String, String> settings, String sql)
      throws SQLException {
    Properties properties = new Properties();
    properties.putAll(snap.settings());
    properties.putAll(settings);
    properties.put("requests_per_second", "10000");
    try (Connection connection = DriverManager.getConnection("jdbc:snapchatads:", properties);
        Statement statement = connection.createStatement()) {
      List<String> rows =
          Sql.rows(statement.executeQuery(sql)).stream()
              .map(row -> row.stream().map(String::valueOf).collect(Collectors.joining(" ")))
              .toList();
      return new StatsAnswer(
          rows,
          Stream.iterate(statement.getWarnings(), Objects::nonNull, SQLWarning::getNextWarning)
              .toList());
    }
  }

  List<SpendDifference> differences() {
    return warnings.stream()
        .flatMap(warning -> ((SpendWarning) warning).differences().stream())
        .toList();
  }
}
