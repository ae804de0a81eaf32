package snapchatads.config.value;

import java.util.ArrayList;
import java.util.List;
import snapchatads.support.NameMatcher;

/** Which conversions count for an ad, and on which day. The values are in Snap's spelling. */
public record Attribution(String swipeUpWindow, String viewWindow, String actionReportTime) {
  public static final List<String> SWIPE_UP_WINDOWS = List.of("1_DAY", "7_DAY", "28_DAY");

  /** Shortest first. */
  public static final List<String> VIEW_WINDOWS =
      List.of("none", "1_HOUR", "3_HOUR", "6_HOUR", "1_DAY", "7_DAY", "28_DAY");

  public static final List<String> REPORT_TIMES = List.of("conversion", "impression");

  /** Why Snap would refuse these values; empty if it would not. */
  public List<String> problems() {
    List<String> problems = new ArrayList<>();
    requireKnown("swipe_up_attribution_window", swipeUpWindow, SWIPE_UP_WINDOWS, problems);
    requireKnown("view_attribution_window", viewWindow, VIEW_WINDOWS, problems);
    requireKnown("action_report_time", actionReportTime, REPORT_TIMES, problems);
    if (SWIPE_UP_WINDOWS.contains(swipeUpWindow)
        && VIEW_WINDOWS.indexOf(viewWindow) > VIEW_WINDOWS.indexOf(swipeUpWindow)) {
      problems.add(
          ("view_attribution_window " + viewWindow + " is longer than swipe_up_attribution_window ")
              + (swipeUpWindow
                  + ", which Snap refuses. Shorten the first or lengthen the second."));
    }
    return problems;
  }

  private static void requireKnown(
      String key, String value, List<String> known, List<String> problems) {
    if (!known.contains(value)) {
      problems.add(
          key + " is \"" + NameMatcher.shown(value) + "\". Use " + NameMatcher.either(known) + ".");
    }
  }
}
