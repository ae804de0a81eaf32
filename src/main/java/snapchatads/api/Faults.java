package snapchatads.api;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.CharConversionException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.util.Objects;
import java.util.Set;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import snapchatads.api.Fault.Nature;
import snapchatads.api.SnapException.Kind;

/** The one place that classifies a failure, and words it. */
final class Faults {
  static final String SIGN_IN = "Run `tap-snapchat-ads auth --config FILE` to sign in.";
  private static final String LATER = "Try again later.";
  private static final String REPORT = "If this lasts, check api_url, or report it as a bug.";
  private static final String NETWORK =
      "Check the network, HTTPS_PROXY, api_url and token_url, or try again later.";
  private static final String PROXY =
      "Check the proxy's address, user, password and rules (HTTPS_PROXY or ProxyServer).";
  private static final String SMALLER = "Ask for fewer metrics, or lower page_size.";
  // How HttpClient words a proxy's refusal; it has no exception type for it.
  private static final String TUNNEL_REFUSED = "Tunnel failed, got: 4";
  private static final Set<String> PASSING_OAUTH_ERRORS =
      Set.of("", "server_error", "temporarily_unavailable");

  private Faults() {}

  /** A reply of the API whose HTTP status is not 2xx. */
  static Fault ofStatus(int status, Remarks remarks) {
    return ofApi(status, "Snap answered " + status + remarks.quoted(), remarks);
  }

  /** A 2xx reply that holds an error, or lacks something. */
  static Fault ofContent(String flaw, Remarks remarks) {
    return ofApi(200, "Snap's reply " + flaw + remarks.quoted(), remarks);
  }

  /** What an {@link ItemReader} found wrong. */
  static Fault ofItem(SnapException found, Remarks remarks) {
    String what = found.getMessage() + remarks.quoted();
    return switch (found.kind()) {
      case FAILED -> new Fault(Nature.ODDITY, Kind.FAILED, what, REPORT);
      case TOO_LARGE -> new Fault(Nature.OVERSIZED, Kind.FAILED, what, SMALLER);
      default -> new Fault(Nature.FINAL, found.kind(), what, REPORT);
    };
  }

  static Fault itemTooLarge(int megabytes) {
    String what = "Snap's reply is past a limit: one item is larger than " + megabytes + " MB";
    return new Fault(Nature.FINAL, Kind.FAILED, what, REPORT);
  }

  private static Fault ofApi(int status, String what, Remarks remarks) {
    if (remarks.mentions("E9001") || status == 413) {
      return new Fault(Nature.OVERSIZED, Kind.FAILED, what, SMALLER);
    }
    if (status == 401) {
      return new Fault(Nature.TOKEN_REFUSED, Kind.FAILED, what, SIGN_IN);
    }
    Fault general = ofAnyHost(status, what);
    if (general != null) {
      return general;
    }
    // Only the reply's own code counts: one item that is hidden says nothing about the account.
    String code = remarks.get("error_code");
    if (status == 403 || code.equalsIgnoreCase("E3002")) {
      String advice =
          "Give the signed-in user a role that may read it, or leave it out"
              + " (for an account: exclude_ad_account_ids).";
      return new Fault(Nature.FINAL, Kind.FORBIDDEN, what, advice);
    }
    if (status == 404 || status == 410 || code.equalsIgnoreCase("E3003")) {
      String advice = "Check that it exists and that the signed-in user has a role on it.";
      return new Fault(Nature.FINAL, Kind.NOT_FOUND, what, advice);
    }
    if (status >= 400 || code.equalsIgnoreCase("E1008")) {
      String advice = "Check the metrics, dates and settings that this request uses.";
      return new Fault(Nature.FINAL, Kind.REFUSED, what, advice);
    }
    return new Fault(Nature.GLITCH, Kind.FAILED, what, LATER);
  }

  /** A reply of the token endpoint that holds no token. */
  static Fault ofTokenReply(int status, Remarks remarks, String adviceIfRefused) {
    String lack = status / 100 == 2 ? " without a usable access_token" : "";
    String what = "Snap's token endpoint answered " + status + lack + remarks.quoted();
    Fault general = ofAnyHost(status, what);
    if (general != null) {
      return general;
    }
    if (status < 400 && PASSING_OAUTH_ERRORS.contains(remarks.get("error"))) {
      return new Fault(Nature.GLITCH, Kind.FAILED, what, NETWORK);
    }
    String advice = status == 404 || status == 405 ? "Check token_url." : adviceIfRefused;
    return new Fault(Nature.FINAL, Kind.CREDENTIALS, what, advice);
  }

  private static @Nullable Fault ofAnyHost(int status, String what) {
    if (status == 407) {
      return new Fault(Nature.FINAL, Kind.OUTAGE, "The proxy refused the connection (407)", PROXY);
    }
    if (status == 429) {
      String advice = "Lower requests_per_second, or run fewer jobs with this app at once.";
      return new Fault(Nature.THROTTLED, Kind.FAILED, what, advice);
    }
    if (status >= 500 || status == 408) {
      return new Fault(Nature.SERVER_ERROR, Kind.FAILED, what, LATER);
    }
    if (status / 100 == 3) {
      String advice = "A redirect is never followed: check api_url and token_url.";
      return new Fault(Nature.ODDITY, Kind.FAILED, what, advice);
    }
    return null;
  }

  /** An attempt that broke before its reply was read whole. */
  static Fault ofException(IOException e, Route route) {
    if (e instanceof StreamConstraintsException limit) {
      return pastLimit(limit);
    }
    // Jackson's words quote pieces of the reply, and a piece of a secret cannot be masked.
    if (e instanceof JsonProcessingException
        || e instanceof CharConversionException
        || e instanceof ZipException) {
      String what = "The reply from " + route + " is cut off or is not JSON";
      return new Fault(Nature.GLITCH, Kind.FAILED, what, NETWORK);
    }
    if (find(e, CertificateException.class) != null) {
      String advice =
          "If your network inspects TLS, add its CA to Java's trust store, or name a store with"
              + " JAVA_OPTS=-Djavax.net.ssl.trustStore=FILE.";
      String what = "The certificate of " + route + " is not trusted: " + rootMessage(e);
      return new Fault(Nature.FINAL, Kind.OUTAGE, what, advice);
    }
    if (rootMessage(e).startsWith(TUNNEL_REFUSED)) {
      String what = "The proxy refused the connection to " + route + ": " + rootMessage(e);
      return new Fault(Nature.FINAL, Kind.OUTAGE, what, PROXY);
    }
    if (e instanceof HttpConnectTimeoutException || e instanceof ConnectException) {
      return unreachable(e, route);
    }
    if (e instanceof HttpTimeoutException) {
      String what = "The request to " + route + " timed out: " + e.getMessage();
      return new Fault(Nature.TIMEOUT, Kind.FAILED, what, "Try again, or raise request_timeout.");
    }
    String what = "The connection to " + route + " broke: " + rootMessage(e);
    return new Fault(Nature.GLITCH, Kind.FAILED, what, NETWORK);
  }

  private static Fault unreachable(IOException e, Route route) {
    String why = e instanceof HttpConnectTimeoutException ? "timed out" : "connection refused";
    if (find(e, UnresolvedAddressException.class) != null) {
      why = "unknown host";
    }
    String what = "Cannot connect to " + route + ": " + why;
    return e instanceof ConnectException && route.hasUnprovenProxy()
        ? new Fault(Nature.FINAL, Kind.OUTAGE, what, PROXY)
        : new Fault(Nature.GLITCH, Kind.FAILED, what, NETWORK);
  }

  private static Fault pastLimit(StreamConstraintsException e) {
    String limit = e.getOriginalMessage().replaceAll(", from `[^`]*`", "");
    String what = "Snap's reply is past a limit: " + limit;
    return limit.startsWith("Document length")
        ? new Fault(Nature.OVERSIZED, Kind.FAILED, what, SMALLER)
        : new Fault(Nature.FINAL, Kind.FAILED, what, REPORT);
  }

  static Fault tokenRefusedForGood(Fault last, boolean renewable) {
    return renewable
        ? last.reworded(Kind.CREDENTIALS, "One new access token after another is refused.", SIGN_IN)
        : last.reworded(
            Kind.CREDENTIALS,
            "The access_token is refused; one lasts an hour, and only a refresh_token renews it.",
            SIGN_IN);
  }

  /** Callers may skip a list that Snap refuses, but must not take half a list for one. */
  static Fault onLaterPage(Fault fault) {
    return switch (fault.kind()) {
      case FORBIDDEN, NOT_FOUND, REFUSED ->
          fault.reworded(Kind.FAILED, "The list broke off after its first pages.", LATER);
      default -> fault;
    };
  }

  static Fault badLink(String flaw) {
    return new Fault(Nature.ODDITY, Kind.FAILED, "Snap's next_link " + flaw, REPORT);
  }

  static Fault tooManyPages(int limit) {
    String what = "The list goes on past the limit of " + limit + " pages";
    return new Fault(Nature.FINAL, Kind.FAILED, what, "Raise page_size, or leave it unset.");
  }

  private static @Nullable Throwable find(Throwable e, Class<?> type) {
    Throwable cause = e;
    while (cause != null && !type.isInstance(cause)) {
      cause = cause.getCause();
    }
    return cause;
  }

  private static String rootMessage(Throwable e) {
    String message = e.getClass().getSimpleName();
    for (Throwable cause = e; cause != null; cause = cause.getCause()) {
      message = Objects.requireNonNullElse(cause.getMessage(), message);
    }
    return message;
  }
}
