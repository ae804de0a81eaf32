package snapchatads.tap.read.stats;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.DayRange;
import snapchatads.calendar.DaySet;
import snapchatads.calendar.Granularity;
import snapchatads.config.Settings;
import snapchatads.config.StatsRange;
import snapchatads.config.value.Attribution;
import snapchatads.config.value.ReportSpec;
import snapchatads.destination.Labels;
import snapchatads.row.StreamColumn;
import snapchatads.source.jdbc.MetadataRow;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.AccountDay;
import snapchatads.source.schema.SourceTable;
import snapchatads.source.schema.StreamParent;
import snapchatads.tap.read.ReadContext;

/** A stats stream of one account: what its rows are made of, apart from their days and numbers. */
final class StatsStream {
  /** The columns that depend on a row's entity alone. */
  private static final List<String> ENTITY_LABELS =
      List.of("name", "campaign_id", "campaign_name", "ad_squad_id", "ad_squad_name");

  private static final int ATTRIBUTION_SETTINGS = 3;

  private final ReadContext context;
  private final SourceTable.Stats stats;
  private final Optional<ReportSpec> report;
  private @Nullable Map<String, MetadataRow> entities;

  StatsStream(ReadContext context, SourceTable.Stats stats) {
    this.context = context;
    this.stats = stats;
    this.report =
        context.config().get(Settings.REPORTS).stream()
            .filter(each -> each.name().equals(context.stream().id()))
            .findAny();
  }

  ReadContext context() {
    return context;
  }

  SourceTable.Stats stats() {
    return stats;
  }

  Granularity granularity() {
    return stats.granularity();
  }

  Attribution attribution() {
    Attribution usual = context.config().attribution();
    return report.map(each -> each.attribution(usual)).orElse(usual);
  }

  /** The days that the settings ask for, with all of the periods that they touch. */
  DayRange wanted() {
    StreamParent account = context.parent();
    Instant now = context.source().now();
    return granularity() == Granularity.LIFETIME
        ? possible()
        : StatsRange.configured(context.config(), account.zone(), account.createdAt(), now)
            .widened(granularity(), now);
  }

  /** All that decides which numbers the stream's rows hold. */
  String definition() {
    Attribution attribution = attribution();
    return String.join(
            " ",
            attribution.swipeUpWindow(),
            attribution.viewWindow(),
            attribution.actionReportTime())
        + report.map(each -> " " + each.level() + " " + shape()).orElse("");
  }

  /** What a report's rows are by, such as {@code ad DAY country}. Empty for other streams. */
  static String rowsIn(String definition) {
    return Stream.of(definition.split(" ", -1))
        .skip(ATTRIBUTION_SETTINGS)
        .collect(Collectors.joining(" "));
  }

  /** What a row's key is made of, such as {@code DAY country}. */
  String shape() {
    List<String> parts = new ArrayList<>(List.of(granularity().name()));
    context.stream().table().dimension().forEach(column -> parts.add(column.name()));
    return String.join(" ", parts);
  }

  List<Select> queries(List<StreamColumn> columns, DayRange window) {
    SourceTable table = context.stream().table();
    Select all = Select.of(table, columns, context.parent());
    return table.isSeries() ? context.source().dialect().during(table, all, window) : List.of(all);
  }

  /** The account's own figures. */
  List<AccountDay> days(DayRange window) {
    return context.source().dialect().days(context.parent(), window);
  }

  /** The same, but as one entry for a window that is a week or month. */
  List<AccountDay> daysOrPeriod(DayRange window) {
    List<AccountDay> days = days(window);
    if (!granularity().isPeriod() || days.isEmpty()) {
      return days;
    }
    AccountDay last = days.get(days.size() - 1);
    DayRange period = window.widened(granularity());
    return List.of(
        new AccountDay(
            period.first(),
            days.get(0).start(),
            last.date().equals(period.last()) ? last.end() : period.end(),
            last.isFinal(),
            days.stream().mapToLong(AccountDay::spend).sum()));
  }

  /** The days that Snap has had the time to finalize, whether or not it says so. */
  DaySet oldDays() {
    return DaySet.between(LocalDate.EPOCH, today().minusDays(StatsReader.LEAST_LOOKBACK_DAYS));
  }

  LocalDate today() {
    return possible().last();
  }

  /** Every day that can have stats. */
  DayRange possible() {
    return StatsRange.possible(context.parent().zone(), context.source().now());
  }

  /** With {@code impression}, a conversion is booked on a day up to a whole window before it. */
  int daysOfLateConversions() {
    Attribution attribution = attribution();
    return attribution.actionReportTime().equals("impression")
        ? Integer.parseInt(attribution.swipeUpWindow().replace("_DAY", ""))
        : 0;
  }

  /** Today's names for all rows of the listed entities. */
  Labels labels() {
    List<StreamColumn> columns =
        context.stream().columns().stream()
            .filter(
                column ->
                    ENTITY_LABELS.contains(column.name())
                        || column.name().equals("ad_account_name"))
            .toList();
    Map<String, List<@Nullable String>> values = new HashMap<>();
    for (String id : columns.isEmpty() ? Set.<String>of() : entities().keySet()) {
      List<@Nullable String> labels = new ArrayList<>();
      columns.forEach(column -> labels.add(label(column, id)));
      // A name may be missing only because one list came short.
      if (!labels.contains(null)) {
        values.put(id, labels);
      }
    }
    return new Labels(stats.id(), columns, values);
  }

  /** By id. */
  synchronized Map<String, MetadataRow> entities() {
    if (entities == null) {
      entities =
          context.source().dialect().entities(context.stream().table(), context.parent()).stream()
              .collect(
                  Collectors.toMap(row -> row.text("id"), row -> row, (earlier, later) -> later));
    }
    return entities;
  }

  /** Today's value of a text column, for any row of this entity. */
  @Nullable String label(StreamColumn column, String id) {
    StreamParent account = context.parent();
    if (ENTITY_LABELS.contains(column.name())) {
      MetadataRow entity = entities().get(id);
      return entity == null ? null : (String) entity.value(column.name());
    }
    return switch (column.name()) {
      case "ad_account_name" -> account.name();
      case "currency" -> account.currency();
      case "timezone" -> account.zone().getId();
      case "swipe_up_attribution_window" -> attribution().swipeUpWindow();
      case "view_attribution_window" -> attribution().viewWindow();
      case "action_report_time" -> attribution().actionReportTime();
      default -> column.equals(context.stream().schema().parent()) ? account.id() : null;
    };
  }
}
