package snapchatads.demo.world;

import static snapchatads.demo.world.SeededRandom.WHOLE;

/**
 * A summable quantity, and how to generate it.
 *
 * @param stem the counter that this one is a part of, or its own name
 * @param event what is counted, as a seed: a count, its value and its parts share one
 * @param rate per million impressions
 * @param price in micro-dollars for each one counted, or 0 for the count itself
 */
public record Counter(
    String name, String stem, Basis basis, int event, long rate, long price, CounterPart part) {
  public enum Basis {
    /** In fixed proportion to impressions. */
    IMPRESSIONS,
    /** Varies with the ad's appeal. */
    ENGAGEMENT,
    COST,
    CONVERSION,
    IOS_CONVERSION,
    ANDROID_CONVERSION,
    /** A conversion whose attribution windows are fixed. */
    SK_AD_NETWORK
  }

  /** Ways to divide conversions. Each rises with the count, so parts add up over any split. */
  public enum CounterPart {
    ALL,
    NONE,
    SWIPE,
    NOT_SWIPE,
    ENGAGED_VIEW,
    VIEW,
    WEB,
    APP;

    long of(long count, long dither, boolean viewsCount) {
      return switch (this) {
        case ALL -> count;
        case NONE -> 0;
        case SWIPE -> SeededRandom.of(count, 650_000, dither);
        case NOT_SWIPE -> count - SWIPE.of(count, dither, viewsCount);
        case ENGAGED_VIEW ->
            SeededRandom.of(
                NOT_SWIPE.of(count, dither, viewsCount), viewsCount ? 400_000 : WHOLE, dither);
        case VIEW ->
            NOT_SWIPE.of(count, dither, viewsCount) - ENGAGED_VIEW.of(count, dither, viewsCount);
        case WEB -> SeededRandom.of(count, 750_000, WHOLE - 1 - dither);
        case APP -> count - WEB.of(count, dither, viewsCount);
      };
    }
  }

  static Counter of(String name, Basis basis, long rate) {
    return new Counter(name, name, basis, name.hashCode(), rate, 0, CounterPart.ALL);
  }

  Counter part(String suffix, CounterPart which) {
    return partNamed(name + suffix, which);
  }

  Counter partNamed(String partName, CounterPart which) {
    return new Counter(partName, name, basis, event, rate, price, which);
  }

  /** The money that these conversions brought. */
  Counter value() {
    long each = name.equals("conversion_purchases") ? 48_000_000 : 2_500_000;
    return new Counter(name + "_value", name + "_value", basis, event, rate, each, CounterPart.ALL);
  }

  /** The same events, for the ads that run on one platform. */
  Counter on(String newName, Basis platform) {
    return new Counter(newName, newName, platform, event, rate, price, part);
  }
}
