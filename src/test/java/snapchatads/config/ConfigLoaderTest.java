package snapchatads.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.config.value.Attribution;
import snapchatads.config.value.ReportSpec;

class ConfigLoaderTest {
  private final Loading load = new Loading();

  @Test
  void uneditedSingerIoConfigRuns() {
    Config config =
        load.file(
            """
            {"client_id": "id-1", "client_secret": "secret-1", "refresh_token": "grant-1",
             "start_date": "2020-01-01T00:00:00Z", "user_agent": "tap <ops@example.com>",
             "org_account_ids": "[{\\"organisation_id\\": \\"o\\", \\"ad_accounts\\": [\\"a\\"]}]",
             "swipe_up_attribution_window": "28_DAY", "view_attribution_window": "7_DAY",
             "omit_empty": "true", "targeting_country_codes": "US, ca",
             "page_size": "500", "request_timeout": "0"}
            """,
            Config::missingCredentials);

    assertThat(load.warnings).isEmpty();
    assertThat(config.attribution()).isEqualTo(new Attribution("28_DAY", "7_DAY", "conversion"));
    assertThat(config.get(Settings.TARGETING_COUNTRY_CODES)).containsExactly("us", "ca");
    assertThat(config.get(Settings.PAGE_SIZE)).isEqualTo(500);
    assertThat(config.get(Settings.REQUEST_TIMEOUT)).isEqualTo(Duration.ofMinutes(5));
    assertThat(config.accounts().namedAccounts()).containsExactly("a");
  }

  @Test
  void sampleLoadsAndItsPlaceholdersAreNoCredentials() {
    Config config = ConfigLoader.load(Path.of("config.sample.json"), Map.of(), load.warnings::add);

    assertThat(load.warnings).isEmpty();
    assertThat(config.get(Settings.START_DATE).in(ZoneOffset.UTC, Instant.EPOCH))
        .isEqualTo(LocalDate.of(2026, 1, 1));
    assertThat(config.missingCredentials())
        .singleElement(STRING)
        .contains("client_id, client_secret, refresh_token", "tap-snapchat-ads auth");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "view_attribution_window": null       | "view_attribution_window": ""
          "view_attribution_window": "1_day"    | "view_attribution_window": "1_DAY"
          "view_attribution_window": "7 days"   | "view_attribution_window": "7_DAY"
          "view_attribution_window": "NONE"     | "view_attribution_window": "none"
          "omit_empty": "False"                 | "omit_empty": false
          "select": "ＡＤＳ"                      | "select": ["ads"]
          "end_date": "２０２６／５／４"            | "end_date": "4 May 2026"
          "omit_empty": 0                       | "omit_empty": false
          "page_size": " 500.0"                 | "page_size": 500
          "requests_per_second": "2.5"          | "requests_per_second": 2.5
          "ad_account_ids": "a, b,"             | "ad_account_ids": ["a", "b"]
          "ad_account_ids": "['a', 'b']"        | "ad_account_ids": ["a", "b"]
          "ad_account_ids": [90071992547409931] | "ad_account_ids": "90071992547409931"
          "client_secret": "\\u200bs3cret\\r\\n" | "client_secret": "s3cret"
          "Start-Date ": "2026/5/4"             | "start_date": "2026-05-04"
          "api_url": "https://a.example/v1/"    | "api_url": "https://a.example/v1"
          "table": "ads", "table": "ads"        | "table": "ads"
          "_comment": "x", "_table": "ads"      | "table": null
          """)
  void looseFormsEqualCleanOnes(String loose, String clean) {
    assertThat(load.file("{" + loose + "}")).isEqualTo(load.file("{" + clean + "}"));
    assertThat(load.warnings).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "omit_empty": "maybe"                  | omit_empty is "maybe". Use true or false.
          "page_size": 0                         | from 1 to 10000
          "page_size": 1.5                       | whole number
          "page_size": "1.000"                   | digits only
          "record_limit": 1e999999999            | Use a number from 0
          "requests_per_second": "NaN"           | Use a number
          "client_id": ["a"]                     | single value
          "refresh_token": "ab\\ncd"             | line break
          "user_agent": "a\\r\\nHost: b"         | HTTP header
          "view_attribution_window": "2_DAY"     | 6_HOUR, 1_DAY, 7_DAY or 28_DAY
          "targeting_country_codes": "usa"       | two-letter
          "extra_metrics": "a&limit=1"           | metric names
          "api_url": "http://a.example/v1"       | only for loopback
          "api_url": "http://127.0.0.1.example"  | only for loopback
          "token_url": "https://u:p@a.example"   | no login
          "jdbc_url": "snapchatads:"             | must start like jdbc:
          "proxy_server": "proxy.example"        | belongs in the connection string
          "table": "a", "table": "b"             | gives "table" twice
          "table": "a", "TABLE": "b"             | TABLE is given twice
          "bookmarks": {}                        | holds a catalog or a state
          "start_date": "04/05/2026"             | ambiguous
          """)
  void wrongValuesSayWhatToDo(String field, String advice) {
    assertThat(load.fileProblems("{" + field + "}")).singleElement(STRING).contains(advice);
  }

  @Test
  void allProblemsComeAtOnce() {
    List<String> problems =
        load.fileProblems(
            """
            {"client_id": "id-1", "page_size": "many", "ad_acount_ids": "a",
             "start_date": "2026-05-04", "end_date": "2026-05-03", "extra_metrics": "saves",
             "swipe_up_attribution_window": "1_DAY", "view_attribution_window": "7_DAY"}
            """,
            Config::missingCredentials,
            parsed -> List.of("Saw " + parsed.get(Settings.EXTRA_METRICS)));

    assertThat(problems)
        .satisfiesExactly(
            p -> assertThat(p).contains("Did you mean ad_account_ids?"),
            p -> assertThat(p).startsWith("page_size"),
            p -> assertThat(p).contains("2026-05-03 is before start_date 2026-05-04"),
            p -> assertThat(p).contains("7_DAY is longer than"),
            p -> assertThat(p).startsWith("Missing client_secret, refresh_token"),
            p -> assertThat(p).isEqualTo("Saw [saves]"));
  }

  @Test
  void unknownKeyGetsAWarningWithTheNearestOne() {
    load.file("{\"lookback_dyas\": 3, \"schema_table_prefix\\u001b\": 1}");

    assertThat(load.warnings)
        .satisfiesExactly(
            w -> assertThat(w).endsWith("Did you mean lookback_days?"),
            w -> assertThat(w).contains("schema_table_prefix?"));
  }

  @ParameterizedTest
  @CsvSource({
    "ad_account_id, ad_account_ids",
    "account_ids, ad_account_ids",
    "ad_accounts, ad_account_ids",
    "excluded_ad_account_ids, exclude_ad_account_ids",
    "exclude_account_ids, exclude_ad_account_ids",
    "organisation_id, org_account_ids",
    "strat_date, start_date",
    "end_time, end_date",
    "tables, table"
  })
  void nearMissOfANarrowingKeyIsAnError(String typed, String meant) {
    assertThat(load.fileProblems("{\"" + typed + "\": \"x\"}"))
        .singleElement(STRING)
        .contains("Did you mean " + meant);
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "\"\""})
  void nearMissWithoutAValueNarrowsNothing(String value) {
    assertThat(load.fileProblems("{\"ad_account_id\": " + value + "}")).isEmpty();
  }

  @Test
  void environmentReplacesTheFileUnlessItIsBlank() {
    load.environment.put("TAP_SNAPCHAT_ADS_PAGE_SIZE", "50");
    load.environment.put("TAP_SNAPCHAT_ADS_AD_ACCOUNT_IDS", "");
    load.environment.put("TAP_SNAPCHAT_ADS__SELECT", "[\"*.*\"]");

    Config config = load.file("{\"page_size\": \"wrong\", \"ad_account_ids\": \"a\"}");

    assertThat(config.get(Settings.PAGE_SIZE)).isEqualTo(50);
    assertThat(config.get(Settings.AD_ACCOUNT_IDS)).containsExactly("a");
    assertThat(load.warnings).isEmpty();
  }

  @Test
  void unknownSettingWarnsOnceThoughMeltanoExportsItToo() {
    load.environment.put("TAP_SNAPCHAT_ADS_BATCH_ROWS", "5");
    load.environment.put("TAP_SNAPCHAT_ADS_STREAM_MAPS_ADS_NAME", "x");
    load.environment.put("TAP_SNAPCHAT_ADS_PAGE_SIZE", "50");
    load.environment.put("TAP_SNAPCHAT_ADS_COLOUR", "red");

    Config config =
        load.file("{'batch-rows': 5, 'stream_maps': {'ads': {'name': 'x'}}, 'page': {'size': 9}}");

    assertThat(load.warnings)
        .extracting(warning -> warning.split("\"", -1)[1])
        .containsExactly("batch-rows", "stream_maps", "page", "TAP_SNAPCHAT_ADS_COLOUR");
    assertThat(config.get(Settings.PAGE_SIZE)).isEqualTo(50);
  }

  @Test
  void environmentServesWithoutAFile() {
    Map<String, String> variables =
        Map.of(
            "TAP_SNAPCHAT_ADS_REPORTS",
                "[{\"name\":\"r\",\"level\":\"ad\",\"granularity\":\"DAY\"}]",
            "TAP_SNAPCHAT_ADS_OMIT_EMPTI", "true");

    Config config = ConfigLoader.load(null, variables, load.warnings::add);

    assertThat(config.get(Settings.REPORTS)).extracting(ReportSpec::name).containsExactly("r");
    assertThat(load.warnings).singleElement(STRING).endsWith("TAP_SNAPCHAT_ADS_OMIT_EMPTY?");
  }

  @Test
  void bundledDriversUrlReplacesTheFile() {
    Config config =
        load.file(
            """
            {"ad_account_ids": "a", "client_id": "i",
             "jdbc_url": "jdbc:snapchatads:AccountId=b;OAuthClientSecret=s;OAuthRefreshToken=r"}
            """,
            Config::missingCredentials);

    assertThat(config.get(Settings.AD_ACCOUNT_IDS)).containsExactly("b");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"jdbc_url\": \"jdbc:h2:mem:\"}",
        "{\"jdbc_url\": \"jdbc:snapchatads:FirewallType=SOCKS5\", \"driver_jar\": \"x.jar\"}",
        "{\"jdbc_url\": \"jdbc:snapchatads:Demo=true\"}",
        "{\"access_token\": \"at-1\"}"
      })
  void someSourcesNeedNoGrant(String json) {
    assertThat(load.fileProblems(json, Config::missingCredentials)).isEmpty();
  }

  @Test
  void retiredViewWindowRunsWithAWarning() {
    load.file("{\"view_attribution_window\": \"28_DAY\"}");

    assertThat(load.warnings).singleElement(STRING).contains("retired");
  }

  @Test
  void derivedConfigLeavesTheOriginalAlone() {
    Config original = Config.of(Map.of("table", "ads"));

    Config derived = original.with(Settings.RECORD_LIMIT, "5").without(Settings.TABLE);

    assertThat(derived).isEqualTo(Config.of(Map.of("record_limit", "5.0")));
    assertThat(original.get(Settings.TABLE)).isEqualTo("ads");
    assertThat(Loading.problems(() -> derived.get(Settings.TABLE)))
        .containsExactly("Missing table. Add it to the config.");
  }
}
