package snapchatads.config;

import static snapchatads.config.Setting.Trait.CREDENTIAL;
import static snapchatads.config.Setting.Trait.DRIVER_ONLY;
import static snapchatads.config.Setting.Trait.HOLDS_SECRETS;
import static snapchatads.config.Setting.Trait.NARROWS;
import static snapchatads.config.Setting.Trait.SECRET;
import static snapchatads.config.Setting.Trait.TAP_ONLY;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import snapchatads.config.Setting.Trait;
import snapchatads.config.value.Attribution;
import snapchatads.config.value.DayBound;
import snapchatads.config.value.OrgAccounts;
import snapchatads.config.value.ReportSpec;
import snapchatads.config.value.ValueParser;
import snapchatads.config.value.ValueParsers;
import snapchatads.support.Product;

/** Every setting, declared once. Parsing, masking, --about and docs/settings.md follow from it. */
public final class Settings {
  private static final List<Setting<?>> ALL = new ArrayList<>();

  public static final Setting<String> CLIENT_ID =
      declare("client_id", ValueParsers.ONE_LINE, "The id of your Snap OAuth app.", CREDENTIAL)
          .inCData("OAuthClientId");
  public static final Setting<String> CLIENT_SECRET =
      declare("client_secret", ValueParsers.ONE_LINE, "The app's secret.", CREDENTIAL, SECRET)
          .inCData("OAuthClientSecret");
  public static final Setting<String> REFRESH_TOKEN =
      declare(
              "refresh_token",
              ValueParsers.ONE_LINE,
              "The grant that `auth` saves.",
              CREDENTIAL,
              SECRET)
          .inCData("OAuthRefreshToken");
  public static final Setting<String> ACCESS_TOKEN =
      declare(
              "access_token",
              ValueParsers.HEADER,
              "A token that serves without the three above, for the hour that it lives.",
              SECRET)
          .inCData("OAuthAccessToken");
  public static final Setting<String> REDIRECT_URI =
      declare(
              "redirect_uri",
              ValueParsers.ONE_LINE,
              "The app's redirect URI. Only `auth` needs it.")
          .inCData("CallbackURL");

  public static final Setting<DayBound> START_DATE =
      declare(
              "start_date",
              ValueParsers.DAY,
              "First day of stats and leads, such as `2026-05-04` or `3 months ago`; without it, the day that each account was created. It never filters entities.",
              NARROWS)
          .mistakenFor("start_time", "from_date");
  public static final Setting<DayBound> END_DATE =
      declare(
              "end_date",
              ValueParsers.DAY,
              "Last day of stats and leads, included; without it, today.",
              NARROWS)
          .mistakenFor("end_time", "stop_date");
  public static final Setting<List<String>> AD_ACCOUNT_IDS =
      declare(
              "ad_account_ids",
              ValueParsers.SOME_IDS,
              "The ad accounts to read; without it, all that the token sees.",
              NARROWS)
          .inCData("AccountId")
          .mistakenFor("ad_accounts", "accounts", "account_ids");
  public static final Setting<List<String>> EXCLUDE_AD_ACCOUNT_IDS =
      declare("exclude_ad_account_ids", ValueParsers.IDS, "Ad accounts to leave out.", NARROWS)
          .mistakenFor("exclude_accounts", "exclude_ad_accounts");
  public static final Setting<List<OrgAccounts>> ORG_ACCOUNT_IDS =
      declare(
              "org_account_ids",
              new ValueParser<>(ValueParser.Type.OBJECTS, OrgAccounts::parseAll),
              "The organizations to read, each with its `organisation_id` and `ad_accounts`.",
              NARROWS)
          .mistakenFor("organization_ids", "org_ids");

  public static final Setting<String> SWIPE_UP_ATTRIBUTION_WINDOW =
      declare(
              "swipe_up_attribution_window",
              ValueParsers.choice(Attribution.SWIPE_UP_WINDOWS),
              "How long after a swipe a conversion counts.")
          .byDefault("28_DAY");
  public static final Setting<String> VIEW_ATTRIBUTION_WINDOW =
      declare(
              "view_attribution_window",
              ValueParsers.choice(Attribution.VIEW_WINDOWS),
              "How long after a view a conversion counts; at most the swipe window.")
          .byDefault("1_DAY");
  public static final Setting<String> ACTION_REPORT_TIME =
      declare(
              "action_report_time",
              ValueParsers.choice(Attribution.REPORT_TIMES),
              "Whether a conversion is booked when it happened or when the ad was shown.")
          .byDefault("conversion");
  public static final Setting<Integer> LOOKBACK_DAYS =
      declare(
              "lookback_days",
              ValueParsers.integer(0, 36_500),
              "Days of stats that each run reads again; at least 3 are, whatever this says.",
              TAP_ONLY)
          .byDefault("28");
  public static final Setting<Boolean> OMIT_EMPTY =
      declare(
              "omit_empty",
              ValueParsers.BOOLEAN,
              "Leave out stats rows whose metrics are all zero, unless they replace an earlier"
                  + " row.")
          .byDefault("true");
  public static final Setting<List<String>> EXTRA_METRICS =
      declare(
          "extra_metrics",
          ValueParsers.METRICS,
          "Further Snap metrics to add as columns, custom conversions included.");
  public static final Setting<List<String>> EXCLUDE_METRICS =
      declare(
          "exclude_metrics",
          ValueParsers.METRICS,
          "Default metrics to leave out of every stream, such as one that Snap refuses.");
  public static final Setting<Double> SPEND_TOLERANCE =
      declare(
              "spend_tolerance",
              ValueParsers.FRACTION,
              "By what fraction a stream's spend on a day may differ from the account's own; 1"
                  + " accepts any difference.")
          .byDefault("0.001");
  public static final Setting<List<ReportSpec>> REPORTS =
      declare(
          "reports",
          new ValueParser<>(ValueParser.Type.OBJECTS, ReportSpecParser::parse),
          "Further stats streams, each with a `name`, `level` and `granularity`.");
  public static final Setting<List<String>> SELECT =
      declare(
          "select",
          ValueParsers.PATTERNS,
          "The streams to read in place of the defaults, by name or as in `*_stats_daily`.",
          TAP_ONLY,
          NARROWS);
  public static final Setting<List<String>> EXTRA_STREAMS =
      declare(
          "extra_streams",
          ValueParsers.STREAMS,
          "Streams to add to the selection and to discovery, such as `leads` and others on request.",
          TAP_ONLY);
  public static final Setting<List<String>> TARGETING_COUNTRY_CODES =
      declare(
              "targeting_country_codes",
              ValueParsers.COUNTRIES,
              "Countries of the targeting lookups.")
          .byDefault("us");

  public static final Setting<Double> REQUESTS_PER_SECOND =
      declare(
              "requests_per_second",
              ValueParsers.RATE,
              "Ceiling for the whole process. Snap allows 10 for a token and 20 for an app.")
          .byDefault("10");
  public static final Setting<Integer> PAGE_SIZE =
      declare(
          "page_size",
          ValueParsers.integer(1, 10_000),
          "Items on a page, at least 50 in most lists; without it, the most that Snap allows.");
  public static final Setting<Duration> REQUEST_TIMEOUT =
      declare("request_timeout", ValueParsers.TIMEOUT, "Seconds that one request may take.")
          .byDefault("300")
          .inCData("Timeout");
  public static final Setting<String> USER_AGENT =
      declare("user_agent", ValueParsers.HEADER, "The User-Agent header.")
          .byDefault(Product.NAME + "/" + Product.version());
  public static final Setting<URI> API_URL =
      declare("api_url", ValueParsers.ENDPOINT, "Snap's API. HTTPS, unless the host is loopback.")
          .byDefault("https://adsapi.snapchat.com/v1");
  public static final Setting<URI> TOKEN_URL =
      declare("token_url", ValueParsers.ENDPOINT, "Snap's token endpoint, under the same rule.")
          .byDefault("https://accounts.snapchat.com/login/oauth2/access_token");

  public static final Setting<Boolean> ACTIVATE_VERSION =
      declare(
              "activate_version",
              ValueParsers.BOOLEAN,
              "Send ACTIVATE_VERSION after each complete read of a full-table stream that is not history.",
              TAP_ONLY)
          .byDefault("false");
  public static final Setting<String> TABLE =
      declare("table", ValueParsers.ONE_LINE, "Read only this table.", TAP_ONLY, NARROWS)
          .mistakenFor("table_name");
  public static final Setting<Long> RECORD_LIMIT =
      declare(
              "record_limit",
              ValueParsers.rowLimit(),
              "Stop each stream after this many rows, and move no bookmark; 0 reads all.",
              TAP_ONLY,
              NARROWS)
          .byDefault("0")
          .mistakenFor("limit", "row_limit");
  public static final Setting<String> DESTINATION =
      declare(
          "destination",
          ValueParsers.ONE_LINE,
          "Where `load` keeps the rows: a folder, or a `postgresql://` URL.",
          TAP_ONLY,
          HOLDS_SECRETS);
  public static final Setting<String> DESTINATION_FORMAT =
      declare(
          "destination_format",
          ValueParsers.choice(List.of("csv", "parquet")),
          "The files in that folder. Without it a folder keeps its format, and a new one gets CSV.",
          TAP_ONLY);
  public static final Setting<String> DESTINATION_SCHEMA =
      declare("destination_schema", ValueParsers.ONE_LINE, "The schema in that database.", TAP_ONLY)
          .byDefault("snapchat_ads");
  public static final Setting<String> JDBC_URL =
      declare(
          "jdbc_url",
          ValueParsers.matching(
              "(?is)jdbc:[^:]+:.*", "It must start like jdbc:snapchatads: or jdbc:h2:"),
          "A connection string; without it, the bundled driver reads with these settings.",
          TAP_ONLY,
          HOLDS_SECRETS);
  public static final Setting<Path> DRIVER_JAR =
      declare(
          "driver_jar", ValueParsers.PATH, "The jar of another driver for `jdbc_url`.", TAP_ONLY);

  public static final Setting<Boolean> DEMO =
      declare("demo", ValueParsers.BOOLEAN, "Read invented data, with no credentials.", DRIVER_ONLY)
          .byDefault("false");
  public static final Setting<Long> MAX_ROWS =
      declare(
              "max_rows",
              ValueParsers.rowLimit(),
              "Cap on a query's rows; 0 or -1 for none.",
              DRIVER_ONLY,
              NARROWS)
          .byDefault("0");
  static final Setting<String> INITIATE_OAUTH =
      declare(
              "initiate_oauth",
              ValueParsers.choice(List.of("REFRESH", "GETANDREFRESH", "OFF")),
              "`OFF` uses the access token as given and never refreshes. None opens a browser.",
              DRIVER_ONLY)
          .byDefault("REFRESH")
          .inCData("InitiateOAuth");

  public static final Setting<String> PROXY_SERVER =
      declare(
          "proxy_server",
          ValueParsers.matching(
              "[\\w.-]+|\\[[\\p{XDigit}:.]+]", "Give only the host; the port is ProxyPort."),
          "Host of an HTTP proxy.",
          DRIVER_ONLY);
  static final Setting<Integer> PROXY_PORT =
      declare("proxy_port", ValueParsers.integer(1, 65_535), "Its port.", DRIVER_ONLY)
          .byDefault("80");
  public static final Setting<String> PROXY_USER =
      declare("proxy_user", ValueParsers.ONE_LINE, "The user to sign in to it as.", DRIVER_ONLY);
  public static final Setting<String> PROXY_PASSWORD =
      declare(
          "proxy_password", ValueParsers.ONE_LINE, "That user's password.", DRIVER_ONLY, SECRET);
  static final Setting<String> PROXY_AUTH_SCHEME =
      declare(
              "proxy_auth_scheme",
              ValueParsers.choice(List.of("BASIC", "NONE")),
              "How to sign in to it.",
              DRIVER_ONLY)
          .byDefault("BASIC");
  static final Setting<String> PROXY_SSL_TYPE =
      declare(
              "proxy_ssl_type",
              ValueParsers.choice(List.of("AUTO", "TUNNEL")),
              "HTTPS always passes through a tunnel.",
              DRIVER_ONLY)
          .byDefault("AUTO")
          .inCData("ProxySSLType");
  static final Setting<String> PROXY_EXCEPTIONS =
      declare(
          "proxy_exceptions", ValueParsers.TEXT, "Hosts to reach without a proxy.", DRIVER_ONLY);
  static final Setting<Boolean> PROXY_AUTO_DETECT =
      declare(
          "proxy_auto_detect",
          ValueParsers.BOOLEAN,
          "True puts `HTTPS_PROXY` before `ProxyServer`; false ignores it.",
          DRIVER_ONLY);
  public static final Setting<String> HTTPS_PROXY =
      declare(
          "https_proxy",
          ValueParsers.TEXT,
          "Takes the place of the variable `HTTPS_PROXY`.",
          DRIVER_ONLY,
          HOLDS_SECRETS);
  public static final Setting<String> NO_PROXY =
      declare(
          "no_proxy",
          ValueParsers.TEXT,
          "Takes the place of the variable `NO_PROXY`.",
          DRIVER_ONLY);

  private Settings() {}

  /** In the order above. */
  public static List<Setting<?>> all() {
    return Collections.unmodifiableList(ALL);
  }

  private static <T> Setting<T> declare(
      String key, ValueParser<T> form, String description, Trait... traits) {
    Setting<T> setting = new Setting<>(key, form, description, traits);
    ALL.add(setting);
    return setting;
  }
}
