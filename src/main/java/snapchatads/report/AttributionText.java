package snapchatads.report;

import java.util.Locale;
import snapchatads.config.value.Attribution;

/** The attribution settings in words for a client. */
public final class AttributionText {
  private AttributionText() {}

  public static String of(Attribution settings) {
    boolean countsViews = !settings.viewWindow().equalsIgnoreCase("none");
    return "Purchases count up to %s after a swipe%s, on the day of the %s."
        .formatted(
            length(settings.swipeUpWindow()),
            countsViews ? " or " + length(settings.viewWindow()) + " after a view" : " only",
            settings.actionReportTime().equals("conversion") ? "purchase" : "impression");
  }

  private static String length(String window) {
    return window.toLowerCase(Locale.ROOT).replace('_', ' ') + (window.startsWith("1_") ? "" : "s");
  }
}
