package snapchatads.config.value;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.Granularity;

/**
 * A stats stream as the user defines it.
 *
 * @param level ad_account, campaign, ad_squad or ad
 * @param metrics empty for the default ones
 */
public record ReportSpec(
    String name,
    String level,
    Granularity granularity,
    @Nullable String dimension,
    List<String> metrics,
    @Nullable String swipeUpWindow,
    @Nullable String viewWindow,
    @Nullable String actionReportTime) {

  /** This report's own values where it has them, else the defaults. */
  public Attribution attribution(Attribution defaults) {
    return new Attribution(
        requireNonNullElse(swipeUpWindow, defaults.swipeUpWindow()),
        requireNonNullElse(viewWindow, defaults.viewWindow()),
        requireNonNullElse(actionReportTime, defaults.actionReportTime()));
  }
}
