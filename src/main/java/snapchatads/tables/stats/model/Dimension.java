package snapchatads.tables.stats.model;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What Snap can split stats by, and which metrics it allows with each. */
@SuppressWarnings("ImmutableEnumChecker") // The lists come from List.of.
public enum Dimension {
  COUNTRY("country", true, "country"),
  REGION("region", false, "region"),
  DMA("dma", false, "dma"),
  AGE_GENDER("age,gender", true, "age_bucket", "gender"),
  OS("os", true, "operating_system"),
  MAKE("make", false, "make"),
  AGE("age", true, "age_bucket"),
  GENDER("gender", true, "gender"),
  COUNTRY_OS("country,os", false, "country", "operating_system"),
  LIFESTYLE_CATEGORY("lifestyle_category", false, "lifestyle_category"),
  PRODUCT_TOPK("product_topk", false, "product_id");

  private static final Set<String> PRODUCT_METRICS =
      Set.of("product_impressions", "swipes", "spend");
  private static final Set<String> AUDIENCE_METRICS =
      Set.of(
          "impressions",
          "uniques",
          "swipes",
          "spend",
          "quartile_1",
          "quartile_2",
          "quartile_3",
          "view_completion",
          "video_views",
          "engaged_views",
          "landing_page_views",
          "attachment_uniques",
          "attachment_quartile_1",
          "attachment_quartile_2",
          "attachment_quartile_3",
          "attachment_view_completion",
          "attachment_total_view_time_millis",
          "attachment_video_views",
          "story_opens",
          "story_completes",
          "shares",
          "saves");

  private final String parameter;
  private final boolean hasConversions;
  private final List<String> columns;

  Dimension(String parameter, boolean hasConversions, String... columns) {
    this.parameter = parameter;
    this.hasConversions = hasConversions;
    this.columns = List.of(columns);
  }

  /** Finds a dimension by our name, by Snap's parameter or by its columns, in either order. */
  public static Optional<Dimension> named(String name) {
    Set<String> wanted = words(name);
    return Arrays.stream(values())
        .filter(
            dimension ->
                wanted.equals(words(dimension.parameter))
                    || wanted.equals(words(String.join(",", dimension.columns))))
        .findFirst();
  }

  private static Set<String> words(String text) {
    return Arrays.stream(text.toLowerCase(Locale.ROOT).trim().split("[\\s,_]+"))
        .collect(Collectors.toSet());
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  String parameter() {
    return parameter;
  }

  /** The keys of the dimension's values in a reply, which are also our columns. */
  public List<String> columns() {
    return columns;
  }

  boolean allows(Metric metric) {
    if (this == PRODUCT_TOPK) {
      return PRODUCT_METRICS.contains(metric.name());
    }
    return AUDIENCE_METRICS.contains(metric.name()) || (hasConversions && isConversion(metric));
  }

  /** Snap's rules leave the swipe rate out, yet one of its examples has it. */
  boolean mayAllow(Metric metric) {
    return allows(metric)
        || metric.kind() == Metric.MetricKind.UNKNOWN
        || (this != PRODUCT_TOPK && metric.name().equals("swipe_up_percent"));
  }

  private static boolean isConversion(Metric metric) {
    return switch (metric.name()) {
      case "conversion_purchases_value" -> true;
      case "ios_installs", "android_installs" -> false;
      default -> MetricCatalog.isEventCount(metric);
    };
  }

  public static String describe(String column) {
    return switch (column) {
      case "country" -> "Two-letter country code, in lower case.";
      case "region" -> "Region, such as a state.";
      case "dma" -> "Designated market area.";
      case "age_bucket" -> "Age group. `35+` holds only what the finer groups above 35 do not.";
      case "gender" -> "Gender.";
      case "operating_system" -> "The device's operating system.";
      case "make" -> "The device's maker.";
      case "product_id" -> "One of the 50 most shown products.";
      default -> "Snap Lifestyle Category.";
    };
  }
}
