package snapchatads.destination.postgres;

import java.io.EOFException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Properties;
import org.postgresql.util.PSQLException;
import snapchatads.destination.DestinationException;

/** Words a failure: what could not be done and where, the cause, and the next step. */
final class PostgresErrors {
  private static final String AGAIN = "the next run completes the rest.";

  private final String server;

  PostgresErrors(Properties properties) {
    server =
        "database %s at %s, port %s, as %s"
            .formatted(
                properties.get("PGDBNAME"),
                properties.get("PGHOST"),
                properties.get("PGPORT"),
                properties.get("user"));
  }

  DestinationException connecting(Exception failure) {
    String usual = "Check that the server runs, and the URL's host, port and parameters.";
    return worded("connect", failure, advice(failure, usual));
  }

  DestinationException explain(String doing, Exception failure) {
    String usual =
        state(failure).matches("(08|57P).*")
            ? "Check that the server runs; " + AGAIN
            : "If the table was changed by hand, undo that, or drop it to have it read again.";
    return worded(doing, failure, advice(failure, usual));
  }

  private DestinationException worded(String doing, Exception failure, String advice) {
    String message =
        "Cannot %s (PostgreSQL %s): %s. %s"
            .formatted(doing, server, cause(failure).replaceFirst("\\.$", ""), advice);
    return new DestinationException(message.replaceAll("[\\p{Cc}\\p{Cf}]", " "), failure);
  }

  private static String cause(Exception failure) {
    if (failure instanceof PSQLException postgres && postgres.getServerErrorMessage() != null) {
      return String.valueOf(postgres.getServerErrorMessage().getMessage());
    }
    Throwable root = failure;
    while (root.getCause() != null && !(root.getCause() instanceof NumberFormatException)) {
      root = root.getCause();
    }
    if (root instanceof UnknownHostException) {
      return "the host is unknown";
    } else if (root instanceof SocketTimeoutException) {
      return "the server does not answer";
    } else if (root instanceof EOFException) {
      return "the server closed the connection";
    } else if (root instanceof GeneralSecurityException) {
      return "its certificate is not trusted (" + root.getMessage() + ")";
    }
    return Objects.requireNonNullElse(root.getMessage(), root.toString());
  }

  private static String state(Exception failure) {
    return failure instanceof SQLException sql ? String.valueOf(sql.getSQLState()) : "";
  }

  private static String advice(Exception failure, String usual) {
    if (failure instanceof IOException) {
      return "Check the folder for temporary files; " + AGAIN;
    }
    return switch (state(failure)) {
      case "28P01", "28000", "08004" ->
          "Check the user, sslmode and the password, which comes from the config, PGPASSWORD or"
              + " ~/.pgpass.";
      case "3D000" -> "Create the database, or name another in the URL.";
      case "42501" ->
          "The role must own the tap's tables, and needs CREATE on destination_schema. Have that"
              + " done with CREATE SCHEMA ... AUTHORIZATION, or choose another schema.";
      case "53100" -> "Free some space on the server; " + AGAIN;
      case "53300" -> "A run needs four connections. Raise the limit, or end other sessions.";
      case "55P03" -> "End the session that holds a lock on the table; " + AGAIN;
      case "57014" -> "Raise the role's statement_timeout; " + AGAIN;
      case "25006" -> "Name the primary server in the URL, not a replica.";
      case "22P05" -> "Use a database whose encoding is UTF8.";
      default -> usual;
    };
  }
}
