package snapchatads.demo.world;

/** Which conversions a report counts, and on which day it books them. In Snap's spelling. */
public record SimAttribution(String swipeWindow, String viewWindow, String reportTime) {
  public static final SimAttribution DEFAULT = new SimAttribution("28_DAY", "1_DAY", "conversion");

  /** Days from an impression to the latest of its conversions. */
  static final int LONG_LAG = 9;

  private static final int SHORT_LAG = 2;

  /** The impressions whose conversions are booked on a day, each weighted in percent. */
  long exposure(Flight flight, long day) {
    int viewWeight =
        switch (viewWindow) {
          case "none" -> 0;
          case "1_HOUR" -> 6;
          case "3_HOUR" -> 11;
          case "6_HOUR" -> 15;
          case "1_DAY" -> 20;
          default -> 35;
        };
    boolean lagged = reportTime.equals("conversion");
    long exposure = flight.impressions(day) * (50 + viewWeight);
    if (!swipeWindow.equals("1_DAY")) {
      exposure += flight.impressions(lagged ? day - SHORT_LAG : day) * 18;
    }
    if (swipeWindow.equals("28_DAY")) {
      exposure += flight.impressions(lagged ? day - LONG_LAG : day) * 12;
    }
    return exposure;
  }
}
