package snapchatads.tables.stats;

import static snapchatads.tables.ColumnType.BOOLEAN;
import static snapchatads.tables.ColumnType.INSTANT;
import static snapchatads.tables.ColumnType.TEXT;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import snapchatads.calendar.Granularity;
import snapchatads.tables.Column;
import snapchatads.tables.Column.Role;
import snapchatads.tables.ColumnType;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.stats.model.Dimension;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.ReportDefinition;

/** The columns of a stats table. */
final class StatsColumns {
  /** The columns that say what a row is about. */
  enum Label {
    ID(TEXT, "The id of the account, campaign, ad squad, ad, creative or media."),
    NAME(TEXT, "Its name today."),
    DATE(ColumnType.DATE, "The day, in the account's time zone."),
    START_TIME(INSTANT, "The first instant that the row covers."),
    END_TIME(INSTANT, "The first instant after those that the row covers."),
    AD_ACCOUNT_ID(TEXT, "The ad account."),
    AD_ACCOUNT_NAME(TEXT, "The ad account's name."),
    CAMPAIGN_ID(TEXT, "The campaign."),
    CAMPAIGN_NAME(TEXT, "The campaign's name."),
    AD_SQUAD_ID(TEXT, "The ad squad."),
    AD_SQUAD_NAME(TEXT, "The ad squad's name."),
    CURRENCY(TEXT, "The account's currency."),
    TIMEZONE(TEXT, "The account's time zone."),
    IS_FINAL(BOOLEAN, "Whether Snap has finalized spend and delivery. Conversions can come later."),
    SWIPE_UP_ATTRIBUTION_WINDOW(TEXT, "How long after a swipe a conversion counts."),
    VIEW_ATTRIBUTION_WINDOW(TEXT, "How long after a view a conversion counts."),
    ACTION_REPORT_TIME(
        TEXT, "Whether conversions are booked on their own or the impression's day.");

    private final ColumnType type;
    private final String description;
    private final String column = name().toLowerCase(Locale.ROOT);

    Label(ColumnType type, String description) {
      this.type = type;
      this.description = description;
    }

    String column() {
      return column;
    }

    Column as(Role role) {
      return new Column(column, type, role, description);
    }

    private boolean isIn(ReportDefinition report) {
      return switch (this) {
        case DATE, IS_FINAL -> report.granularity().isSeries();
        case START_TIME, END_TIME -> report.granularity() != Granularity.LIFETIME;
        case CAMPAIGN_ID, CAMPAIGN_NAME ->
            report.level() == Level.AD_SQUAD || report.level() == Level.AD;
        case AD_SQUAD_ID, AD_SQUAD_NAME -> report.level() == Level.AD;
        default -> true;
      };
    }

    private Column columnIn(ReportDefinition report) {
      if (this == DATE && report.granularity().isPeriod()) {
        return Column.value(column, type, "The period's first day, in the account's time zone.");
      }
      boolean isKey = this == ID || (this == START_TIME && report.granularity().isSeries());
      return as(isKey ? Role.KEY : Role.VALUE);
    }
  }

  private StatsColumns() {}

  static List<Column> of(ReportDefinition report) {
    List<Column> columns = new ArrayList<>();
    for (Label label : Label.values()) {
      if (label == Label.AD_ACCOUNT_ID) {
        for (String name : report.dimensionColumns()) {
          columns.add(new Column(name, TEXT, Role.KEY, Dimension.describe(name)));
        }
      }
      if (label.isIn(report)) {
        columns.add(label.columnIn(report));
      }
    }
    for (Metric metric : report.metrics()) {
      columns.add(new Column(metric.name(), metric.type(), Role.METRIC, metric.description()));
      String amount = metric.amountColumn();
      if (amount != null) {
        String description = "`" + metric.name() + "` in currency units, exactly.";
        columns.add(new Column(amount, ColumnType.AMOUNT, Role.METRIC, description));
      }
    }
    return List.copyOf(columns);
  }

  /** Whether a metric of this name would clash with another column. */
  static boolean isLabel(String name) {
    return Arrays.stream(Label.values()).anyMatch(label -> label.column.equals(name))
        || Arrays.stream(Dimension.values()).anyMatch(other -> other.columns().contains(name));
  }
}
