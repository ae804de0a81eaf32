package snapchatads.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static snapchatads.acceptance.faults.Scene.AD_STATS;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.http.Call;
import snapchatads.testkit.Sql;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Calls;
import snapchatads.testkit.snap.Fault;
import snapchatads.testkit.snap.TestSnap;

/** Plants secrets, provokes each kind of failure, and searches all that comes out. */
class SecretsStayHiddenTest {
  private static final String SECRET = "demo-client-secret";
  private static final String REFRESH = "demo-refresh-token";
  // The simulator's first access token is "demo-access-token-1".
  private static final List<String> PLANTED =
      List.of(SECRET, REFRESH, "demo-access-token-1", "pa55-word");
  private static final String ECHO = SECRET + " " + REFRESH + " demo-access-token-1";
  private static final String SQL =
      "SELECT name, spend FROM " + AD_STATS + " WHERE date = '2026-03-08'";

  @AutoClose private final Scene scene = new Scene("a");
  private final TestSnap snap = scene.snap;

  static Stream<Arguments> failures() {
    Predicate<Call> ads = Calls.list("ads");
    return Stream.of(
        failure("token refused", Calls.token(), Fault.echoSecrets(400)),
        failure("token endpoint down", Calls.token(), Fault.echoSecrets(503)),
        failure(
            "token reply cut off",
            Calls.token(),
            Fault.reply(200, "application/json", "{\"access_token\":" + SECRET)),
        failure("organizations refused", Calls.list("organizations"), Fault.echoSecrets(403)),
        failure("accounts refused", Calls.list("adaccounts"), Fault.echoSecrets(400)),
        failure("every token refused", Calls.api(), Fault.echoSecrets(401)),
        failure("outage", Calls.api(), Fault.echoSecrets(500)),
        failure("list forbidden", ads, Fault.echoSecrets(403)),
        failure("error in a 200", ads, Fault.error(200, "E1000", ECHO)),
        failure("status", ads, Fault.edit(body -> body.put("request_status", ECHO))),
        failure("not JSON", ads, Fault.reply(200, "text/plain", ECHO)),
        failure(
            "foreign link",
            ads,
            Fault.edit(
                body -> body.putObject("paging").put("next_link", "http://127.0.0.1:1/?" + ECHO))),
        failure("stats refused", Calls.stats(), Fault.echoSecrets(400)),
        failure("too large", Calls.stats(), Fault.error(400, "E9001", ECHO)),
        failure("as a number", Calls.stats(), replacing("spend")),
        failure("as a time", Calls.stats(), replacing("start_time")),
        failure("as an id", Calls.stats(), replacing("id")),
        failure("as paging", Calls.stats(), replacing("paging")));
  }

  private static Arguments failure(String name, Predicate<Call> calls, Fault fault) {
    return arguments(named(name, calls), fault);
  }

  private static Fault replacing(String field) {
    return Fault.edit(
        body ->
            ((ObjectNode) body.findValue("timeseries_stat"))
                .findParents(field)
                .forEach(holder -> put(holder, field)));
  }

  private static void put(JsonNode holder, String field) {
    ((ObjectNode) holder).put(field, ECHO);
    holder.findValues("timeseries").forEach(series -> series.forEach(bucket -> put(bucket, field)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("failures")
  void noFailureOfTheServerShowsASecret(Predicate<Call> calls, Fault fault) {
    TapRun sync = against(calls, fault, tap -> tap.select(AD_STATS).sync()).exited(1);
    TapRun query = against(calls, fault, tap -> tap.run("query", SQL)).exited(1);
    TapRun check = against(calls, fault, tap -> tap.run("check"));

    assertHidden(sync.summary().toString());
    Stream.of(sync, query, check).forEach(run -> assertHidden(run.stdout() + run.stderr()));
  }

  // A simulator for each run, so that the access token which is echoed is the run's own.
  private static TapRun against(Predicate<Call> calls, Fault fault, Function<Tap, TapRun> command) {
    try (Scene own = new Scene("a")) {
      own.snap.when(calls).always(fault);
      return command.apply(own.tap().options("--verbose"));
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("failures")
  void noExceptionOfTheDriverHoldsASecret(Predicate<Call> calls, Fault fault) throws SQLException {
    snap.when(calls).always(fault);

    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      Throwable thrown = catchThrowable(() -> Sql.rows(statement.executeQuery(SQL)));

      assertThat(thrown).isInstanceOf(SQLException.class);
      assertHidden(trace(thrown) + connection + statement + statement.getWarnings());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"client_secret\": demo-client-secret}",
        "{\"client_secret\": \"demo-client-secret\" \"refresh_token\": \"demo-refresh-token\"}",
        "{\"client_secret\": \"demo-client-secret\n\"}",
        "{\"client_secret\": \"demo-client-secret\", \"client_secret\": \"demo-refresh-token\"}",
        "{\"client_secret\": [\"demo-client-secret\"], \"refresh_token\": {\"demo-refresh-token\":"
            + " 1}}",
        "{\"client_secrte\": \"demo-client-secret\"}",
        "{\"client_secret\": \"demo-client-secret\", \"page_size\": \"demo-client-secret\"}",
        "{\"api_url\": \"ftp://me:pa55-word@127.0.0.1/v1\"}",
        "{\"jdbc_url\": \"jdbc:none://me:pa55-word@127.0.0.1/db?password=pa55-word\"}",
        "{\"jdbc_url\": \"jdbc:snapchatads:OAuthClientSecret='demo-client-secret\"}",
        "client_secret=demo-client-secret"
      })
  void noWrongConfigShowsASecret(String config) {
    TapRun run = Tap.alone().file("--config", config).options("--verbose").run();

    assertThat(run.exitCode()).isNotZero();
    assertHidden(run.stdout() + run.stderr());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"page_size=demo-client-secret", "ProxyPassword='pa55-word", "demo-refresh-token"})
  void noWrongConnectionStringShowsASecret(String mistake) {
    Throwable thrown = catchThrowable(() -> DriverManager.getConnection(url() + mistake).close());

    assertThat(thrown).isInstanceOf(SQLException.class);
    assertHidden(trace(thrown));
  }

  @Test
  void metadataHoldsNoSecret() throws Exception {
    try (Connection connection = DriverManager.getConnection(url());
        Statement statement = connection.createStatement()) {
      Sql.rows(statement.executeQuery("SELECT id FROM campaigns"));
      DatabaseMetaData metadata = connection.getMetaData();
      StringBuilder all =
          new StringBuilder()
              .append(connection)
              .append(metadata)
              .append(connection.getClientInfo());
      for (Method method : DatabaseMetaData.class.getMethods()) {
        if (method.getParameterCount() == 0 && method.getReturnType() == String.class) {
          all.append(method.invoke(metadata));
        }
      }
      for (List<Object> table : Sql.rows(metadata.getTables(null, null, null, null))) {
        String name = table.get(1) + "." + table.get(2);
        if (name.toLowerCase(Locale.ROOT)
            .matches("information_schema\\.(?!columns).*|.*\\.sys_(?!tablecolumns).*")) {
          all.append(Sql.rows(statement.executeQuery("SELECT * FROM " + name)));
        }
      }

      assertThat(all).contains("jdbc:snapchatads:", AD_STATS);
      assertHidden(all.toString());
    }
  }

  private String url() {
    StringBuilder url = new StringBuilder("jdbc:snapchatads:requests_per_second=100000;");
    snap.settings().forEach((key, value) -> url.append(key).append('=').append(value).append(';'));
    return url.toString();
  }

  private static String trace(Throwable thrown) {
    StringWriter text = new StringWriter();
    thrown.printStackTrace(new PrintWriter(text));
    return text.toString();
  }

  static void assertHidden(String output) {
    assertThat(output).isNotBlank().doesNotContain(PLANTED);
  }
}
