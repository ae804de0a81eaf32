package snapchatads.destination.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGProperty;
import org.postgresql.ssl.DefaultJavaSSLFactory;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;

/**
 * A database's address, in psql's form or in JDBC's, as pgjdbc's properties. No message quotes it,
 * since a password may stand anywhere in one that is malformed.
 */
public final class PostgresUrl {
  private static final Pattern SCHEME = Pattern.compile("(?i)jdbc:postgresql:|postgres(ql)?://");
  private static final Pattern PARTS =
      Pattern.compile(
          "(?s)[\\w:]+?:(?://(?:(?<user>[^:/?]*)(?::(?<password>[^/]*))?@)?(?<hosts>[^/?@]*)(?:/|(?=\\?)|$))?"
              + "(?<database>[^/?@:]*)(?:\\?(?<query>.*))?");
  private static final Pattern HOST = Pattern.compile("(\\[[^]]+]|[^:]*)(?::(\\d*))?");

  /** A parameter by the names that psql, the environment and pgjdbc have for it. */
  private record PsqlParameter(String name, String variable, String property) {}

  private static final List<PsqlParameter> PSQL_PARAMETERS =
      List.of(
          new PsqlParameter("host", "PGHOST", "PGHOST"),
          new PsqlParameter("port", "PGPORT", "PGPORT"),
          new PsqlParameter("dbname", "PGDATABASE", "PGDBNAME"),
          new PsqlParameter("user", "PGUSER", "user"),
          new PsqlParameter("password", "PGPASSWORD", "password"),
          new PsqlParameter("options", "PGOPTIONS", "options"),
          new PsqlParameter("sslmode", "PGSSLMODE", "sslmode"),
          new PsqlParameter("sslrootcert", "PGSSLROOTCERT", "sslrootcert"),
          new PsqlParameter("sslcert", "PGSSLCERT", "sslcert"),
          new PsqlParameter("sslkey", "PGSSLKEY", "sslkey"),
          new PsqlParameter("application_name", "PGAPPNAME", "ApplicationName"),
          new PsqlParameter("connect_timeout", "PGCONNECT_TIMEOUT", "connectTimeout"),
          new PsqlParameter("channel_binding", "PGCHANNELBINDING", "channelBinding"));

  private final Map<String, String> given = new HashMap<>();
  private final boolean plusIsSpace;

  public static boolean isOne(String destination) {
    return SCHEME.matcher(destination).lookingAt();
  }

  public PostgresUrl(String url) {
    plusIsSpace = url.toLowerCase(Locale.ROOT).startsWith("jdbc:");
    Matcher parts = PARTS.matcher(url);
    if (!parts.matches()) {
      throw malformed();
    }
    put("user", parts.group("user") == null ? "" : parts.group("user"));
    put("password", parts.group("password") == null ? "" : parts.group("password"));
    put("PGDBNAME", parts.group("database"));
    if (parts.group("hosts") != null) {
      readHosts(parts.group("hosts"));
    }
    if (parts.group("query") != null) {
      Pattern.compile("&").splitAsStream(parts.group("query")).forEach(this::readParameter);
    }
  }

  public boolean holdsPassword() {
    return given.containsKey("password") || given.containsKey("sslpassword");
  }

  private void readHosts(String list) {
    List<String> hosts = new ArrayList<>();
    List<String> ports = new ArrayList<>();
    for (String address : list.split(",", -1)) {
      Matcher host = HOST.matcher(address);
      if (!host.matches()) {
        throw malformed();
      }
      hosts.add(host.group(1).replaceAll("^\\[|]$", ""));
      ports.add(host.group(2) == null ? "" : host.group(2));
    }
    put("PGHOST", String.join(",", hosts));
    put("PGPORT", String.join(",", ports));
  }

  private void readParameter(String pair) {
    String[] sides = pair.split("=", 2);
    if (sides.length < 2 || !sides[0].matches("\\w+")) {
      throw malformed();
    }
    Map<String, String> known = new HashMap<>();
    Arrays.stream(PGProperty.values()).forEach(each -> known.put(each.getName(), each.getName()));
    known.remove("service");
    PSQL_PARAMETERS.forEach(each -> known.put(each.name(), each.property()));
    String property = known.get(sides[0]);
    // To pass over a mistyped sslmode would be to connect without it.
    if (property == null) {
      throw new InputException(
          "The PostgreSQL URL has a parameter that neither the tap nor pgjdbc takes. Remove it."
              + NameMatcher.suggest(sides[0], known.keySet()));
    }
    put(property, sides[1]);
  }

  private void put(String property, String encoded) {
    try {
      if (!encoded.isEmpty()) {
        given.put(
            property,
            URLDecoder.decode(plusIsSpace ? encoded : encoded.replace("+", "%2B"), UTF_8));
      }
    } catch (IllegalArgumentException e) {
      throw malformed();
    }
  }

  /** With what the URL leaves out taken from the environment, as psql takes it. */
  Properties properties(Map<String, String> variables) {
    Properties properties = new Properties();
    properties.putAll(given);
    for (PsqlParameter parameter : PSQL_PARAMETERS) {
      String value = variables.getOrDefault(parameter.variable(), "");
      if (!value.isEmpty()) {
        properties.putIfAbsent(parameter.property(), value);
      }
    }
    properties.putIfAbsent("user", System.getProperty("user.name"));
    properties.putIfAbsent("PGDBNAME", properties.getProperty("user"));
    // The details of an error quote the row, and --verbose prints them.
    properties.putIfAbsent("logServerErrorDetail", "false");
    completeHosts(properties);
    Path home = Path.of(variables.getOrDefault("HOME", System.getProperty("user.home")));
    completeTls(properties, home);
    // pgjdbc reads the file, but would look for it without regard to HOME.
    Path passwords = Path.of(variables.getOrDefault("PGPASSFILE", home + "/.pgpass"));
    System.setProperty("org.postgresql.pgpassfile", passwords.toAbsolutePath().toString());
    return properties;
  }

  /** pgjdbc wants a valid port for each host. */
  private static void completeHosts(Properties properties) {
    String[] hosts = properties.getProperty("PGHOST", "").split(",", -1);
    String[] listed = properties.getProperty("PGPORT", "").split(",", -1);
    String[] ports = new String[hosts.length];
    for (int i = 0; i < hosts.length; i++) {
      String port = listed[Math.min(i, listed.length - 1)];
      ports[i] = port.isEmpty() ? "5432" : port;
      hosts[i] = hosts[i].isEmpty() ? "localhost" : hosts[i];
      if (!ports[i].matches("[1-9]\\d{0,4}") || Integer.parseInt(ports[i]) > 65_535) {
        throw new InputException("PostgreSQL's port must be a number from 1 to 65535.");
      }
      if (hosts[i].startsWith("/")) {
        throw new InputException(
            "The tap reaches PostgreSQL over TCP, not through a socket file. Name a host in the"
                + " URL, such as localhost.");
      }
    }
    properties.put("PGHOST", String.join(",", hosts));
    properties.put("PGPORT", String.join(",", ports));
  }

  /** Two of psql's rules that pgjdbc lacks. */
  private static void completeTls(Properties properties, Path home) {
    properties.putIfAbsent("sslrootcert", home.resolve(".postgresql/root.crt").toString());
    String roots = properties.getProperty("sslrootcert");
    if (roots.equals("system")) {
      properties.putIfAbsent("sslmode", "verify-full");
      properties.put("sslfactory", DefaultJavaSSLFactory.class.getName());
      if (!properties.getProperty("sslmode").equals("verify-full")) {
        throw new InputException("sslrootcert=system needs sslmode=verify-full.");
      }
    } else if ("require".equals(properties.getProperty("sslmode"))
        && Files.exists(Path.of(roots))) {
      properties.put("sslmode", "verify-ca");
    }
  }

  private static InputException malformed() {
    return new InputException(
        "The PostgreSQL URL is malformed. Write postgresql://user@host:port/database, with any"
            + " @ : / ? & or % inside a name or password percent-encoded, as in %40 for @.");
  }
}
