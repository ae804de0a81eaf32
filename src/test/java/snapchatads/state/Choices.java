package snapchatads.state;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import snapchatads.Tap;
import snapchatads.demo.Kind;

/** The settings of a {@link Story}, which change between its runs. A null date is unset. */
final class Choices {
  /** A stream as the simulator knows it. The dimension is empty if there is none. */
  record Stream(String name, Kind level, String granularity, String dimension) {
    boolean isSeries() {
      return granularity.equals("DAY") || granularity.equals("HOUR");
    }
  }

  static final List<Stream> STREAMS =
      List.of(
          new Stream("ad_stats_daily", Kind.AD, "DAY", ""),
          new Stream("ad_squad_stats_daily", Kind.AD_SQUAD, "DAY", ""),
          new Stream("campaign_stats_daily", Kind.CAMPAIGN, "DAY", ""),
          new Stream("ad_account_stats_daily", Kind.AD_ACCOUNT, "DAY", ""),
          new Stream("ad_stats_daily_by_country", Kind.AD, "DAY", "country"),
          new Stream("campaign_stats_daily_by_country", Kind.CAMPAIGN, "DAY", "country"),
          new Stream("ad_stats_hourly", Kind.AD, "HOUR", ""),
          new Stream("ad_stats_lifetime", Kind.AD, "LIFETIME", ""),
          new Stream("totals", Kind.AD, "TOTAL", "country"));

  static final List<List<String>> ATTRIBUTIONS =
      List.of(
          List.of("28_DAY", "1_DAY", "conversion"),
          List.of("28_DAY", "7_DAY", "impression"),
          List.of("7_DAY", "7_DAY", "conversion"),
          List.of("1_DAY", "none", "conversion"));

  static final List<List<String>> METRICS =
      List.of(
          List.of("spend"),
          List.of("spend", "impressions"),
          List.of("spend", "conversion_purchases"),
          List.of("spend", "impressions", "conversion_purchases"));

  final List<Stream> streams = new ArrayList<>();
  LocalDate start;
  LocalDate end;
  int lookbackDays;
  boolean omitEmpty = true;
  List<String> attribution;
  List<String> metrics;

  Tap applyTo(Tap tap) {
    List<String> columns = new ArrayList<>(List.of("ad_account_id", "is_final"));
    columns.addAll(metrics);
    Map<String, String> totals =
        Map.of("name", "totals", "level", "ad", "granularity", "TOTAL", "dimension", "country");
    return tap.catalog(Catalogs.of(streams.stream().map(Stream::name).toList(), columns))
        .set("reports", List.of(totals))
        .startDate(start == null ? "" : start.toString())
        .endDate(end == null ? "" : end.toString())
        .set("lookback_days", lookbackDays)
        .set("omit_empty", omitEmpty)
        .set("swipe_up_attribution_window", attribution.get(0))
        .set("view_attribution_window", attribution.get(1))
        .set("action_report_time", attribution.get(2));
  }

  @Override
  public String toString() {
    List<String> names = streams.stream().map(Stream::name).toList();
    return "%s from %s to %s, look-back %s, omit_empty %s, %s, %s"
        .formatted(names, start, end, lookbackDays, omitEmpty, attribution, metrics);
  }
}
