package snapchatads.acceptance.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.acceptance.foreign.H2;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.postgres.NeedsPostgres;
import snapchatads.testkit.postgres.PostgresServer;

/** URLs, passwords and TLS, against a server whose certificate is for 127.0.0.1. */
@NeedsPostgres
final class PostgresConnectingTest {
  private static final String PASSWORD = "hush+hush @/:?&%é";
  private static final String ENCODED = "hush%2Bhush%20%40%2F%3A%3F%26%25%C3%A9";

  @RegisterExtension final H2 h2 = new H2();
  @TempDir static Path home;
  private static PostgresServer server;
  private static PostgresScene scene;

  @BeforeAll
  static void startWithTls() throws IOException {
    for (String name : new String[] {"ours", "other"}) {
      String command =
          "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=%s -addext subjectAltName=IP:127.0.0.1 -keyout %1$s.key -out %1$s.crt";
      PostgresServer.output(
          new ProcessBuilder(command.formatted(name).split(" ")).directory(home.toFile()));
    }
    server = PostgresServer.start("fsync=off");
    server.crash();
    server.install("data/server.key", Files.readString(home.resolve("ours.key")));
    server.install("data/server.crt", Files.readString(home.resolve("ours.crt")));
    server.install("data/postgresql.conf", "ssl=on\n");
    server.resume();
    scene = new PostgresScene(server);
    scene.db.execute("ALTER ROLE %s PASSWORD '%s'".formatted(scene.db.name(), PASSWORD));
  }

  @AfterAll
  static void stop() {
    scene.close();
    server.close();
  }

  private static String filled(String url) {
    return url.replace("USER", scene.db.name())
        .replace("PORT", String.valueOf(server.port()))
        .replace("SECRET", ENCODED)
        .replace("HOME", home.toString());
  }

  private static TapRun load(Tap tap, String... words) {
    TapRun run =
        tap.variable("HOME", home.toString())
            .select("campaigns")
            .options(words)
            .options("--verbose")
            .run("load");
    assertThat(run.stdout() + run.stderr()).doesNotContain("hush");
    return run;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://USER:SECRET@127.0.0.1:PORT/USER",
        "postgres://USER:hush+hush%20@%2F:?&%25é@127.0.0.1:PORT",
        "postgresql://USER:SECRET@[::ffff:127.0.0.1]:PORT/USER?connect_timeout=100",
        "postgresql://USER:SECRET@127.0.0.1:PORT,127.0.0.1:PORT/USER",
        "postgresql:///USER?host=127.0.0.1&port=PORT&user=USER&password=SECRET",
        "jdbc:postgresql://127.0.0.1:PORT/USER?user=USER&password=SECRET&ApplicationName=a+b"
      })
  void theConfigMayHoldAnyFormOfUrl(String url) {
    scene.db.execute("DROP TABLE IF EXISTS campaigns");

    load(scene.into(filled(url))).succeeded();

    assertThat(scene.db.query("TABLE campaigns")).hasSize(4);
  }

  @Test
  void theEnvironmentGivesWhatTheUrlLeavesOut() {
    Tap tap =
        scene
            .tap()
            .variable("PGHOST", "127.0.0.1")
            .variable("PGPORT", filled("PORT"))
            .variable("PGUSER", filled("USER"))
            .variable("PGPASSWORD", PASSWORD);

    load(tap, "--into", "postgresql://").succeeded();
    assertThat(
            load(tap.variable("PGDATABASE", "absent"), "--into", "postgresql://")
                .exited(1)
                .stderr())
        .contains("Create the database");
  }

  @Test
  void thePasswordMayComeFromPgpass() throws IOException {
    assertThat(load(scene.tap(), "--into", scene.db.url()).exited(1).stderr())
        .contains("PGPASSWORD");
    Path file =
        Files.writeString(
            home.resolve(".pgpass"), filled("*:PORT:*:USER:") + PASSWORD.replace(":", "\\:"));

    load(scene.tap(), "--into", scene.db.url()).succeeded();
    Path moved = Files.move(file, home.resolve("passwords"));
    load(scene.tap().variable("PGPASSFILE", moved.toString()), "--into", scene.db.url())
        .succeeded();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://USER:SECRET@127.0.0.1:PORT/USER",
        "postgresql://127.0.0.1:PORT/USER?user=USER&sslpassword=SECRET",
        "jdbc:postgresql://127.0.0.1:PORT/USER?user=USER&password=SECRET"
      })
  void aPasswordOnTheCommandLineIsRefused(String url) {
    assertThat(load(scene.tap(), "--into", filled(url)).exited(2).stderr()).contains("PGPASSWORD");
  }

  @ParameterizedTest
  @CsvSource({
    "postgresql://USER:hush-wrong@127.0.0.1:PORT/USER, 1, password authentication failed",
    "postgresql://USER:hush/hush@127.0.0.1:PORT/USER, 2, percent-encoded",
    "postgresql://USER:hush%zz@127.0.0.1:PORT/USER, 2, percent-encoded",
    "postgresql://127.0.0.1:PORT/USER?password=hush&hush, 2, percent-encoded",
    "postgresql://USER:SECRET@127.0.0.1:PORT/USER?socketTimeout=soon, 1, socketTimeout",
    "postgresql://USER:SECRET@127.0.0.1:99999/USER, 2, port must be",
    "postgresql://USER:SECRET@%2Fno%2Fsuch/USER, 2, over TCP",
    "postgresql://USER:SECRET@127.0.0.1:PORT/USER?sslmod=require, 2, Did you mean sslmode?"
  })
  void aWrongUrlIsExplainedWithoutItsPassword(String url, int exitCode, String words) {
    assertThat(load(scene.into(filled(url))).exited(exitCode).stderr()).contains(words);
  }

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, sslmode=disable, true",
    "127.0.0.1, sslmode=require, true",
    "127.0.0.1, sslmode=require&sslrootcert=HOME/ours.crt, true",
    "127.0.0.1, sslmode=require&sslrootcert=HOME/other.crt, false",
    "127.0.0.1, sslmode=verify-ca, false",
    "localhost, sslmode=verify-ca&sslrootcert=HOME/ours.crt, true",
    "localhost, sslmode=verify-full&sslrootcert=HOME/ours.crt, false",
    "127.0.0.1, sslmode=verify-full&sslrootcert=HOME/ours.crt, true",
    "127.0.0.1, sslmode=verify-full&sslrootcert=HOME/other.crt, false",
    "127.0.0.1, sslmode=verify-full&sslrootcert=system, false",
    "127.0.0.1, sslmode=sure, false"
  })
  void sslmodeWorksAsInPsql(String host, String parameters, boolean connects) throws Exception {
    String url = filled("postgresql://USER:SECRET@" + host + ":PORT/USER?" + parameters);
    ProcessBuilder psql =
        new ProcessBuilder(PostgresServer.program("psql").toString(), "-Xqc", "", url);
    psql.environment().put("HOME", home.toString());

    assertThat(psql.start().waitFor() == 0).as("psql connects").isEqualTo(connects);
    load(scene.into(url)).exited(connects ? 0 : 1);
  }

  /** Far more is left to send than the sockets' buffers hold. */
  @Test
  @Timeout(value = 3, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aServerThatFallsSilentInTheMiddleOfCopyEndsTheRun() throws Exception {
    Tap tap =
        h2.after(
            "CREATE VIEW wide AS SELECT x AS id, REPEAT('x', 9999) AS words FROM SYSTEM_RANGE(1, 3000)");
    try (FreezingRelay relay = new FreezingRelay(server.port(), 1_000_000)) {
      String url =
          "postgresql://USER:SECRET@127.0.0.1:%d?sslmode=require&socketTimeout=2"
              .formatted(relay.port());

      TapRun run = tap.set("destination", filled(url)).select("wide").run("load");

      assertThat(run.exited(1).errors()).singleElement().asString().contains("does not answer");
    }
  }

  @Test
  void requireRefusesAServerWithoutTls() {
    try (PostgresScene plain = new PostgresScene()) {
      Tap tap = plain.into(plain.db.urlWithPassword()).variable("PGSSLMODE", "require");

      assertThat(load(tap).exited(1).stderr()).contains("does not support SSL");
    }
  }
}
