package snapchatads.api.error;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.CharConversionException;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import snapchatads.api.error.FailedAttempt.RetryClass;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.support.Chains;

/** The one place that classifies a failure, and words it. */
public final class FailureClassifier {
  public static final String SIGN_IN = "Run `tap-snapchat-ads auth --config FILE` to sign in.";
  private static final String PAST_LIMIT = "Snap's reply is past a limit: ";
  private static final String LATER = "Try again later.";
  public static final String REPORT = "If this lasts, check api_url, or report it as a bug.";
  private static final String NETWORK =
      "Check the network, HTTPS_PROXY, api_url and token_url, or try again later.";
  private static final String PROXY =
      "Check the proxy's address, user, password and rules (HTTPS_PROXY or ProxyServer).";
  private static final String SMALLER = "Ask for fewer metrics, or lower page_size.";
  // Codes that find fault with the request itself. An unknown one may pass, and so is retried.
  private static final String BAD_REQUEST_CODES = "E1001|E1004|E1008|CAT_VALIDATION_ERROR_\\w+";
  private static final Set<String> PASSING_OAUTH_ERRORS =
      Set.of("", "server_error", "temporarily_unavailable");

  private FailureClassifier() {}

  /** A reply of the API whose HTTP status is not 2xx. */
  public static FailedAttempt ofStatus(int status, ReplyFields fields) {
    return ofApi(status, "Snap answered " + status + fields.quoted(), fields);
  }

  /** A 2xx reply that holds an error, or lacks something. */
  public static FailedAttempt ofContent(String flaw, ReplyFields fields) {
    return ofApi(200, "Snap's reply " + flaw + fields.quoted(), fields);
  }

  /** What the reader of an item found wrong. */
  public static FailedAttempt ofItem(SnapException found, ReplyFields fields) {
    String what = found.getMessage() + fields.quoted();
    return switch (found.kind()) {
      case FAILED -> new FailedAttempt(RetryClass.ODDITY, what, REPORT);
      case TOO_LARGE -> new FailedAttempt(RetryClass.OVERSIZED, what, SMALLER);
      default -> new FailedAttempt(RetryClass.FINAL, found.kind(), what, REPORT);
    };
  }

  /** A reply that is too large to read, however often it is asked for. */
  public static FailedAttempt pastLimit(String limit, String advice) {
    return new FailedAttempt(RetryClass.FINAL, PAST_LIMIT + limit, advice);
  }

  private static FailedAttempt ofApi(int status, String what, ReplyFields fields) {
    if (fields.mentions("E9001") || status == 413) {
      return new FailedAttempt(RetryClass.OVERSIZED, what, SMALLER);
    }
    if (status == 401) {
      return new FailedAttempt(RetryClass.TOKEN_REFUSED, what, SIGN_IN);
    }
    if (concernsAnyHost(status)) {
      return ofAnyHost(status, what);
    }
    // Only the reply's own code counts: one item that is hidden says nothing about the account.
    String code = fields.get("error_code");
    if (status == 403 || code.matches("(?i)E3002|FORBIDDEN")) {
      String advice =
          "Give the signed-in user a role that may read it, or leave it out"
              + " (for an account: exclude_ad_account_ids).";
      return new FailedAttempt(RetryClass.FINAL, ErrorKind.FORBIDDEN, what, advice);
    }
    if (status == 404 || status == 410 || code.matches("(?i)E3003|E3004|NOT_FOUND")) {
      String advice = "Check that it exists and that the signed-in user has a role on it.";
      return new FailedAttempt(RetryClass.FINAL, ErrorKind.NOT_FOUND, what, advice);
    }
    if (status >= 400 || fields.mentions(BAD_REQUEST_CODES)) {
      String advice = "Check the metrics, dates and settings that this request uses.";
      return new FailedAttempt(RetryClass.FINAL, ErrorKind.REFUSED, what, advice)
          .withSnapWords(fields.words());
    }
    return new FailedAttempt(RetryClass.GLITCH, what, LATER);
  }

  /** A reply of the token endpoint that holds no token. */
  public static FailedAttempt ofTokenReply(int status, ReplyFields fields, String adviceIfRefused) {
    String lack = status / 100 == 2 ? " without a usable access_token" : "";
    String what = "Snap's token endpoint answered " + status + lack + fields.quoted();
    if (concernsAnyHost(status)) {
      return ofAnyHost(status, what);
    }
    if (status < 400 && PASSING_OAUTH_ERRORS.contains(fields.get("error"))) {
      return new FailedAttempt(RetryClass.GLITCH, what, NETWORK);
    }
    String advice = status == 404 || status == 405 ? "Check token_url." : adviceIfRefused;
    return new FailedAttempt(RetryClass.FINAL, ErrorKind.CREDENTIALS, what, advice);
  }

  /** A reply without the file, from the host of a report's link. Its body may hold anything. */
  public static FailedAttempt ofDownload(int status) {
    RetryClass retryClass = concernsAnyHost(status) ? RetryClass.SERVER_ERROR : RetryClass.ODDITY;
    return new FailedAttempt(retryClass, "The host of Snap's report answered " + status, LATER);
  }

  /** A report's file that cannot be used. The flaw quotes none of it. */
  public static FailedAttempt ofFile(String flaw) {
    return new FailedAttempt(RetryClass.ODDITY, "The file of Snap's report " + flaw, LATER);
  }

  private static boolean concernsAnyHost(int status) {
    return status / 100 == 3 || status >= 500 || Set.of(407, 408, 429).contains(status);
  }

  private static FailedAttempt ofAnyHost(int status, String what) {
    String slower = "Lower requests_per_second, or run fewer jobs with this app at once.";
    String direct = "A redirect is never followed: check api_url and token_url.";
    return switch (status) {
      case 407 -> ofProxy("The proxy refused the connection (407)", true);
      case 429 -> new FailedAttempt(RetryClass.THROTTLED, what, slower);
      default ->
          status < 400
              ? new FailedAttempt(RetryClass.ODDITY, what, direct)
              : new FailedAttempt(RetryClass.SERVER_ERROR, what, LATER);
    };
  }

  private static FailedAttempt ofProxy(String what, boolean setUpWrongly) {
    return setUpWrongly
        ? new FailedAttempt(RetryClass.FINAL, ErrorKind.OUTAGE, what, PROXY)
        : new FailedAttempt(RetryClass.GLITCH, what, NETWORK);
  }

  /** An attempt that broke before its reply was read whole. */
  public static FailedAttempt ofException(IOException e, String route, boolean unprovenProxy) {
    if (e instanceof StreamConstraintsException past) {
      String limit = past.getOriginalMessage().replaceAll(", from `[^`]*`", "");
      return limit.startsWith("Document length")
          ? new FailedAttempt(RetryClass.OVERSIZED, PAST_LIMIT + limit, SMALLER)
          : pastLimit(limit, REPORT);
    }
    // Jackson's words quote pieces of the reply, and a piece of a secret cannot be masked.
    if (e instanceof JsonProcessingException
        || e instanceof CharConversionException
        || e instanceof ZipException) {
      String what = "The reply from " + route + " is cut off or is not JSON";
      return new FailedAttempt(RetryClass.GLITCH, what, NETWORK);
    }
    String cause = Objects.requireNonNullElse(Chains.rootCause(e).getMessage(), e.toString());
    if (Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
        .anyMatch(CertificateException.class::isInstance)) {
      String advice =
          "If your network inspects TLS, add its CA to Java's trust store, or name a store with"
              + " JAVA_OPTS=-Djavax.net.ssl.trustStore=FILE.";
      String what = "The certificate of " + route + " is not trusted: " + cause;
      return new FailedAttempt(RetryClass.FINAL, ErrorKind.OUTAGE, what, advice);
    }
    boolean absent = e instanceof ConnectException || e instanceof UnknownHostException;
    if (absent || e instanceof SocketTimeoutException) {
      String why = e instanceof UnknownHostException ? "unknown host" : "connection refused";
      String what = "Cannot connect to " + route + ": " + (absent ? why : "timed out");
      return ofProxy(what, absent && unprovenProxy);
    }
    String what = "The connection to " + route + " broke: " + cause;
    return new FailedAttempt(RetryClass.GLITCH, what, NETWORK);
  }

  /** A proxy's answer in place of a tunnel. */
  public static FailedAttempt ofTunnel(int status, String route) {
    String what = "The proxy refused the connection to " + route + " (" + status + ")";
    return ofProxy(what, status / 100 == 4);
  }

  public static FailedAttempt timedOut(String route, Duration timeout) {
    String seconds = BigDecimal.valueOf(timeout.toMillis(), 3).stripTrailingZeros().toPlainString();
    String what = "The request to " + route + " timed out: no whole reply within " + seconds + " s";
    return new FailedAttempt(RetryClass.TIMEOUT, what, "Try again, or raise request_timeout.");
  }

  public static FailedAttempt tokenRefusedForGood(FailedAttempt last, boolean renewable) {
    String leadIn =
        renewable
            ? "One new access token after another is refused."
            : "The access_token is refused; one lasts an hour, and only a refresh_token renews it.";
    return last.reworded(ErrorKind.CREDENTIALS, leadIn, SIGN_IN);
  }

  /** Callers may skip a list that Snap refuses, but must not take half a list for one. */
  public static FailedAttempt onLaterPage(FailedAttempt fault) {
    return switch (fault.kind()) {
      case FORBIDDEN, NOT_FOUND, REFUSED ->
          fault.reworded(ErrorKind.FAILED, "The list broke off after its first pages.", LATER);
      default -> fault;
    };
  }

  public static FailedAttempt tooManyPages(int limit) {
    String what = "The list goes on past the limit of " + limit + " pages";
    return new FailedAttempt(RetryClass.FINAL, what, "Raise page_size, or leave it unset.");
  }

  public static FailedAttempt badLink(String flaw) {
    return new FailedAttempt(RetryClass.ODDITY, "Snap's next_link " + flaw, REPORT);
  }
}
