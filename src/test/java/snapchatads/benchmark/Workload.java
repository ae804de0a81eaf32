package snapchatads.benchmark;

import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Callable;
import snapchatads.testkit.snap.Variant;

/** What the benchmark can time. docs/speed.md describes each. */
enum Workload {
  AGENCY,
  AGENCY_NO_SQUAD_BREAKDOWN,
  AGENCY_NEXT_DAY,
  AGENCY_SLOW_REPLIES,
  AGENCY_CHANGE_LOGS_NIGHT,
  AGENCY_CHECK,
  SLEEPING_ACCOUNTS,
  LONG_TAIL,
  OLD_ACCOUNT,
  HOURLY,
  HOURLY_GZIP,
  HOURLY_TIMES_10,
  HOURLY_TIMES_10_SLOW_READER,
  ACCOUNTS_50,
  ACCOUNTS_500,
  EVERY_STREAM,
  AGENCY_INTO_CSV,
  AGENCY_INTO_PARQUET,
  AGENCY_INTO_POSTGRES,
  MILLION_INTO_CSV,
  MILLION_INTO_PARQUET,
  MILLION_INTO_POSTGRES,
  NIGHT_ON_A_MONTH_INTO_CSV,
  NIGHT_ON_A_MONTH_INTO_PARQUET,
  NIGHT_ON_A_MONTH_INTO_POSTGRES,
  NIGHT_ON_3_YEARS_INTO_CSV,
  NIGHT_ON_3_YEARS_INTO_PARQUET,
  NIGHT_ON_3_YEARS_INTO_POSTGRES,
  TEN_MILLION_INTO_CSV,
  TEN_MILLION_INTO_PARQUET,
  TEN_MILLION_INTO_POSTGRES,
  QUERY_CSV,
  QUERY_JOIN,
  QUERY_SELF_JOIN,
  QUERY_SELF_JOIN_TIMES_10,
  QUERY_WINDOW,
  QUERY_WINDOW_TIMES_10,
  QUERY_VIEW,
  QUERY_VIEW_TIMES_10,
  REPORT_PAGE,
  REPORT_PAGE_TIMES_10,
  JDBC_SCAN,
  FOREIGN_TABLE,
  HELP,
  DISCOVER,
  FIRST_RECORD;

  /** Sets the bench up, and gives what makes one timed run. */
  Callable<Bench.Timing> prepare(Bench bench) throws Exception {
    Syncs syncs = new Syncs(bench);
    Interfaces interfaces = new Interfaces(bench);
    return switch (this) {
      case AGENCY -> syncs.agency(Duration.ofMillis(100));
      case AGENCY_NO_SQUAD_BREAKDOWN ->
          syncs.agency(Duration.ofMillis(100), Variant.AD_SQUAD_BREAKDOWN_ON_ACCOUNT_REFUSED);
      case AGENCY_NEXT_DAY -> syncs.agencyNextDay();
      case AGENCY_SLOW_REPLIES -> syncs.agency(Duration.ofSeconds(2));
      case AGENCY_CHECK -> interfaces.check();
      case SLEEPING_ACCOUNTS -> new SleepingAccounts(bench).night();
      case AGENCY_CHANGE_LOGS_NIGHT -> new ChangeLogNight(bench).prepare();
      case LONG_TAIL -> syncs.longTail();
      case OLD_ACCOUNT -> syncs.oldAccount();
      case HOURLY -> syncs.hourly(100, false, null);
      case HOURLY_GZIP -> syncs.hourly(100, true, null);
      case HOURLY_TIMES_10 -> syncs.hourly(1000, false, null);
      case HOURLY_TIMES_10_SLOW_READER -> syncs.hourly(1000, false, Syncs::readSlowly);
      case ACCOUNTS_50 -> syncs.accounts(50);
      case ACCOUNTS_500 -> syncs.accounts(500);
      case EVERY_STREAM -> syncs.everyStream();
      case AGENCY_INTO_CSV, AGENCY_INTO_PARQUET, AGENCY_INTO_POSTGRES -> loads(bench).agency();
      case MILLION_INTO_CSV, MILLION_INTO_PARQUET, MILLION_INTO_POSTGRES ->
          loads(bench).hourly(1000, true);
      case NIGHT_ON_A_MONTH_INTO_CSV,
          NIGHT_ON_A_MONTH_INTO_PARQUET,
          NIGHT_ON_A_MONTH_INTO_POSTGRES ->
          loads(bench).night(30);
      case NIGHT_ON_3_YEARS_INTO_CSV,
          NIGHT_ON_3_YEARS_INTO_PARQUET,
          NIGHT_ON_3_YEARS_INTO_POSTGRES ->
          loads(bench).night(3 * 365);
      case TEN_MILLION_INTO_CSV, TEN_MILLION_INTO_PARQUET, TEN_MILLION_INTO_POSTGRES ->
          loads(bench).hourly(10_000, false);
      case QUERY_CSV -> interfaces.queryCsv();
      case QUERY_JOIN -> interfaces.queryJoin();
      case QUERY_SELF_JOIN -> new SqlGrowth(bench, 100).selfJoin();
      case QUERY_SELF_JOIN_TIMES_10 -> new SqlGrowth(bench, 1000).selfJoin();
      case QUERY_WINDOW -> new SqlGrowth(bench, 100).window();
      case QUERY_WINDOW_TIMES_10 -> new SqlGrowth(bench, 1000).window();
      case QUERY_VIEW -> new ClientReports(bench, 100).view();
      case QUERY_VIEW_TIMES_10 -> new ClientReports(bench, 1000).view();
      case REPORT_PAGE -> new ClientReports(bench, 100).page();
      case REPORT_PAGE_TIMES_10 -> new ClientReports(bench, 1000).page();
      case JDBC_SCAN -> interfaces.jdbcScan();
      case FOREIGN_TABLE -> interfaces.foreignTable();
      case HELP -> interfaces.startUp("--discover", "--help");
      case DISCOVER -> interfaces.startUp("\"ad_stats_daily\"", "--discover");
      case FIRST_RECORD -> interfaces.firstRecord();
    };
  }

  private Loads loads(Bench bench) {
    return new Loads(bench, Loads.LoadPlace.valueOf(name().replaceFirst(".*_INTO_", "")));
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
