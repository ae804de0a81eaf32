package snapchatads.acceptance.property;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.Catalogs;
import snapchatads.testkit.Tap;

/** The settings of a {@link Story}, which change between its runs. A null date is unset. */
final class Choices {
  /** A stream as the simulator knows it. The dimension is empty if there is none. */
  record ChosenStream(String name, EntityKind level, String granularity, String dimension) {
    boolean isSeries() {
      return granularity.equals("DAY") || granularity.equals("HOUR") || isPeriod();
    }

    boolean isPeriod() {
      return granularity.equals("WEEK") || granularity.equals("MONTH");
    }

    /** Of the row that holds this day. */
    LocalDate lastDay(LocalDate day) {
      return switch (granularity) {
        case "WEEK" -> day.with(DayOfWeek.SUNDAY);
        case "MONTH" -> day.withDayOfMonth(day.lengthOfMonth());
        default -> day;
      };
    }
  }

  static final List<ChosenStream> STREAMS =
      List.of(
          new ChosenStream("ad_stats_daily", EntityKind.AD, "DAY", ""),
          new ChosenStream("ad_squad_stats_daily", EntityKind.AD_SQUAD, "DAY", ""),
          new ChosenStream("campaign_stats_daily", EntityKind.CAMPAIGN, "DAY", ""),
          new ChosenStream("ad_account_stats_daily", EntityKind.AD_ACCOUNT, "DAY", ""),
          new ChosenStream("ad_stats_daily_by_country", EntityKind.AD, "DAY", "country"),
          new ChosenStream(
              "campaign_stats_daily_by_country", EntityKind.CAMPAIGN, "DAY", "country"),
          new ChosenStream("ad_stats_hourly", EntityKind.AD, "HOUR", ""),
          new ChosenStream("ad_stats_lifetime", EntityKind.AD, "LIFETIME", ""),
          new ChosenStream("creative_stats_daily", EntityKind.CREATIVE, "DAY", ""),
          new ChosenStream("weeks", EntityKind.AD, "WEEK", ""),
          new ChosenStream("months", EntityKind.CAMPAIGN, "MONTH", "country"),
          new ChosenStream("totals", EntityKind.AD, "TOTAL", "country"));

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

  final List<ChosenStream> streams = new ArrayList<>();
  LocalDate start;
  LocalDate end;
  int lookbackDays;
  boolean omitEmpty = true;
  List<String> attribution;
  List<String> metrics;

  Tap applyTo(Tap tap) {
    List<String> columns = new ArrayList<>(List.of("ad_account_id", "is_final", "name"));
    columns.addAll(metrics);
    Map<String, String> totals =
        Map.of("name", "totals", "level", "ad", "granularity", "TOTAL", "dimension", "country");
    Map<String, String> weeks = Map.of("name", "weeks", "level", "ad", "granularity", "WEEK");
    Map<String, String> months =
        Map.of(
            "name", "months", "level", "campaign", "granularity", "MONTH", "dimension", "country");
    return tap.catalog(
            Catalogs.selecting(streams.stream().map(ChosenStream::name).toList(), columns))
        .set("reports", List.of(totals, weeks, months))
        .startDate(start == null ? "" : start.toString())
        .endDate(end == null ? "" : end.toString())
        .set("lookback_days", lookbackDays)
        .set("omit_empty", omitEmpty)
        .set("spend_tolerance", 0)
        .set("swipe_up_attribution_window", attribution.get(0))
        .set("view_attribution_window", attribution.get(1))
        .set("action_report_time", attribution.get(2));
  }

  @Override
  public String toString() {
    List<String> names = streams.stream().map(ChosenStream::name).toList();
    return "%s from %s to %s, look-back %s, omit_empty %s, %s, %s"
        .formatted(names, start, end, lookbackDays, omitEmpty, attribution, metrics);
  }
}
