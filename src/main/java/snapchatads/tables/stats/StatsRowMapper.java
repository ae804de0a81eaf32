package snapchatads.tables.stats;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Scan;
import snapchatads.tables.accounts.EntityNames;
import snapchatads.tables.stats.StatsColumns.Label;
import snapchatads.tables.stats.model.AccountCalendar;
import snapchatads.tables.stats.model.BucketTime;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.ReportDefinition;
import snapchatads.tables.stats.model.StatsQuery;
import snapchatads.tables.stats.model.StatsRow;

/** Lays Snap's numbers out as a table's row, with names, parents, dates and amounts. */
final class StatsRowMapper {

  private static final Set<Label> FROM_LISTS =
      Set.of(
          Label.NAME,
          Label.CAMPAIGN_ID,
          Label.CAMPAIGN_NAME,
          Label.AD_SQUAD_ID,
          Label.AD_SQUAD_NAME);

  private record Placed(Label label, int place) {}

  private final Scan scan;
  private final Account account;
  private final StatsQuery query;
  private final AccountCalendar calendar;
  private final int width;
  private final List<Placed> labels = new ArrayList<>();
  private final int[] dimensionPlaces;
  private final int[] metricPlaces;
  private final int[] amountPlaces;
  private final boolean needsLists;
  private @Nullable EntityNames lineage;

  StatsRowMapper(List<String> columns, Scan scan, StatsQuery query) {
    this.scan = scan;
    this.account = query.account();
    this.query = query;
    calendar = AccountCalendar.of(scan.snapshot(), query);
    width = columns.size();
    for (Label label : Label.values()) {
      if (scan.columns().contains(label.column())) {
        labels.add(new Placed(label, columns.indexOf(label.column())));
      }
    }
    ReportDefinition report = query.report();
    dimensionPlaces = report.dimensionColumns().stream().mapToInt(columns::indexOf).toArray();
    metricPlaces = report.metrics().stream().map(Metric::name).mapToInt(columns::indexOf).toArray();
    amountPlaces =
        report.metrics().stream()
            .mapToInt(
                metric ->
                    metric.amountColumn() == null ? -1 : columns.indexOf(metric.amountColumn()))
            .toArray();
    needsLists = labels.stream().map(Placed::label).anyMatch(FROM_LISTS::contains);
  }

  @Nullable Object[] of(StatsRow stats) throws SnapException, InterruptedException {
    @Nullable Object[] row = new Object[width];
    EntityNames.Ancestry entry = needsLists ? entry(stats.id()) : EntityNames.UNKNOWN;
    for (Placed placed : labels) {
      row[placed.place()] = label(placed.label(), stats, entry);
    }
    for (int i = 0; i < stats.dimension().size(); i++) {
      row[dimensionPlaces[i]] = stats.dimension().get(i);
    }
    for (int i = 0; i < metricPlaces.length; i++) {
      Object value = stats.values()[i];
      row[metricPlaces[i]] = value;
      if (amountPlaces[i] >= 0 && value instanceof Long micros) {
        row[amountPlaces[i]] = BigDecimal.valueOf(micros, ColumnType.AMOUNT_SCALE);
      }
    }
    return row;
  }

  private @Nullable Object label(Label label, StatsRow stats, EntityNames.Ancestry entry) {
    ReportDefinition report = query.report();
    return switch (label) {
      case ID -> stats.id();
      case NAME -> entry.name();
      case DATE -> report.granularity().firstDay(stats.day());
      case START_TIME -> start(stats.time());
      case END_TIME -> end(stats.time());
      case AD_ACCOUNT_ID -> account.id();
      case AD_ACCOUNT_NAME -> account.name();
      case CAMPAIGN_ID -> entry.campaignId();
      case CAMPAIGN_NAME -> entry.campaignName();
      case AD_SQUAD_ID -> entry.adSquadId();
      case AD_SQUAD_NAME -> entry.adSquadName();
      case CURRENCY -> account.currency();
      case TIMEZONE -> query.days().zone().getId();
      case IS_FINAL -> calendar.isFinal(stats, end(stats.time()));
      case SWIPE_UP_ATTRIBUTION_WINDOW -> report.attribution().swipeUpWindow();
      case VIEW_ATTRIBUTION_WINDOW -> report.attribution().viewWindow();
      case ACTION_REPORT_TIME -> report.attribution().actionReportTime();
    };
  }

  private Instant start(BucketTime time) {
    Instant hour = time.hour();
    if (hour != null) {
      return hour;
    }
    return query.isTimeseries() ? calendar.startOf(time.day()) : calendar.start(query);
  }

  private Instant end(BucketTime time) {
    Instant hour = time.hour();
    return hour != null
        ? hour.plus(Duration.ofHours(1))
        : calendar.endOf(query.report().granularity().lastDay(time.day()));
  }

  private EntityNames.Ancestry entry(String id) throws SnapException, InterruptedException {
    if (lineage == null) {
      lineage = EntityNames.of(scan.snapshot(), account, query.report().level());
    }
    return lineage.find(id);
  }
}
