package snapchatads.tables.stats.model;

import static snapchatads.tables.stats.model.Metric.MetricKind.CONVERSION;
import static snapchatads.tables.stats.model.Metric.MetricKind.DELIVERY;
import static snapchatads.tables.stats.model.Metric.MetricKind.PRODUCT;
import static snapchatads.tables.stats.model.Metric.MetricKind.RATIO;
import static snapchatads.tables.stats.model.Metric.MetricKind.REACH;
import static snapchatads.tables.stats.model.Metric.MetricKind.SKAD_NETWORK;
import static snapchatads.tables.stats.model.Metric.MetricKind.STORY_POSITION;
import static snapchatads.tables.stats.model.Metric.MetricKind.UNKNOWN;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/** Snap's metrics by name, and the ones that a stream has unless told otherwise. */
public final class MetricCatalog {
  private static final Map<String, Metric> LISTED = new LinkedHashMap<>();
  private static final List<Metric> DEFAULTS = new ArrayList<>();
  private static final List<String> EVENTS = new ArrayList<>();
  private static final String VALUE = "_value";

  static {
    usual("impressions", DELIVERY, "Times the ad was shown.");
    usual("swipes", DELIVERY, "Swipe-ups, which are Snap's clicks.");
    usual("spend", DELIVERY, "Cost, in millionths of the account's currency.");
    usual("swipe_up_percent", RATIO, "Swipes per impression, as a fraction: 0.01 is 1%.");
    usual("uniques", REACH, "People reached.");
    usual("frequency", REACH, "Impressions per person reached.");
    usual("shares", DELIVERY, "Times a lens or filter was shared.");
    usual("saves", DELIVERY, "Times a lens or filter was saved.");
    usual("story_opens", DELIVERY, "Times a Story Ad was opened.");
    usual("story_completes", DELIVERY, "Times a Story Ad was seen to its last snap.");
    usual("video_views", DELIVERY, "Views of at least two seconds, or ended by a swipe.");
    usual("video_views_time_based", DELIVERY, "Views of at least two seconds, swipes aside.");
    usual(
        "video_views_15s",
        DELIVERY,
        "Views of 15 seconds or 97% of a shorter video, or ended by a swipe.");
    for (int quarter = 1; quarter <= 3; quarter++) {
      usual("quartile_" + quarter, DELIVERY, "Views that reached " + 25 * quarter + "%.");
    }
    usual("view_completion", DELIVERY, "Views to the end.");
    usual("screen_time_millis", DELIVERY, "Time on screen, in milliseconds.");
    usual("view_time_millis", DELIVERY, "The older name of screen time.");
    usual("avg_screen_time_millis", RATIO, "Milliseconds on screen per impression.");
    usual("avg_view_time_millis", RATIO, "The older name of average screen time.");
    usual("attachment_impressions", DELIVERY, "Times the attachment was shown.");
    usual("attachment_uniques", REACH, "People who saw the attachment.");
    usual("attachment_frequency", REACH, "Attachment views per person reached.");
    for (int quarter = 1; quarter <= 3; quarter++) {
      usual(
          "attachment_quartile_" + quarter,
          DELIVERY,
          "Attachment views that reached " + 25 * quarter + "%.");
    }
    usual("attachment_view_completion", DELIVERY, "Attachment views to the end.");
    usual("attachment_total_view_time_millis", DELIVERY, "Milliseconds in the attachment.");
    usual("attachment_avg_view_time_millis", RATIO, "Average milliseconds in the attachment.");

    event("total_installs", "App installs");
    event("ios_installs", "App installs on iOS");
    event("android_installs", "App installs on Android");
    event("conversion_purchases", "Purchases");
    DEFAULTS.add(named("conversion_purchases_value"));
    event("conversion_save", "Saved items");
    event("conversion_start_checkout", "Checkouts begun");
    event("conversion_add_cart", "Additions to a cart");
    event("conversion_view_content", "Content views");
    event("conversion_add_billing", "Payment details entered");
    event("conversion_sign_ups", "Sign-ups");
    event("conversion_searches", "Searches");
    event("conversion_level_completes", "Game levels completed");
    event("conversion_app_opens", "App opens");
    event("conversion_page_views", "Page views");
    event("conversion_subscribe", "Subscriptions");
    event("conversion_ad_click", "Ad click events");
    event("conversion_ad_view", "Ad view events");
    event("conversion_complete_tutorial", "Tutorials completed");
    event("conversion_invite", "Invitations");
    event("conversion_login", "Logins");
    event("conversion_share", "Shares");
    event("conversion_reserve", "Reservations");
    event("conversion_achievement_unlocked", "Achievements unlocked");
    event("conversion_add_to_wishlist", "Additions to a wish list");
    event("conversion_spend_credits", "Credits spent");
    event("conversion_rate", "Ratings given (a count, not a ratio)");
    event("conversion_start_trial", "Trials begun");
    event("conversion_list_view", "List views");
    for (int number = 1; number <= 5; number++) {
      event("custom_event_" + number, "Custom event " + number);
    }

    // No public client is known to ask for all of these at once, so they are opt-in.
    optional("conversion_visit", CONVERSION, "Visit events.");
    optional(
        "conversion_visit_value",
        CONVERSION,
        "Visit events: their value, in millionths of the currency.");
    optional("paid_impressions", DELIVERY, "Impressions that were paid for.");
    optional("earned_impressions", DELIVERY, "Impressions through sharing.");
    optional("total_impressions", DELIVERY, "Paid and earned impressions.");
    optional("total_reach", REACH, "People reached, paid or earned.");
    optional("earned_reach", REACH, "People reached through sharing.");
    optional("landing_page_views", DELIVERY, "Times the landing page loaded.");
    optional("profile_clicks", DELIVERY, "Taps on the advertiser's profile.");
    optional("native_leads", DELIVERY, "Lead forms sent.");
    optional("reminders_set", DELIVERY, "Reminders set.");
    optional("video_views_5s", DELIVERY, "Five-second video views.");
    optional("engaged_views", DELIVERY, "Engaged views: five seconds or more.");
    optional("attachment_video_views", DELIVERY, "Views of a video attachment.");
    optional("play_time_millis", DELIVERY, "Time playing with a lens, in milliseconds.");
    optional("coupon_used_local", DELIVERY, "Coupon spend, in millionths of the currency.");
    optional("coupon_used_usd", DELIVERY, "Coupon spend, in millionths of a US dollar.");
    optional("viewable_impressions", DELIVERY, "Impressions measured as viewable.");
    optional("non_viewable_impressions", DELIVERY, "Impressions measured as not viewable.");
    optional("measured_impressions", DELIVERY, "Impressions whose viewability was measured.");
    optional("gross_impressions", DELIVERY, "Gross impressions, a viewability metric.");
    optional("viewable_rate", RATIO, "The rate of viewable impressions.");
    optional("product_impressions", PRODUCT, "Times a product was shown in a dynamic ad.");
  }

  private static final Set<String> SKAD_ONLY_STEMS =
      Set.of(
          "conversion_visitation",
          "conversion_total_installs",
          "conversion_ios_installs",
          "conversion_assist_install",
          "conversion_null",
          "unknown");

  public static final Metric IMPRESSIONS = named("impressions");
  public static final Metric SPEND = named("spend");

  /** These are never left out: not by a setting, and not when Snap refuses a request. */
  public static final List<Metric> ESSENTIAL = List.of(IMPRESSIONS, SPEND);

  private MetricCatalog() {}

  /** The listed names. Others are made from these by a suffix. */
  public static Set<String> names() {
    return Collections.unmodifiableSet(LISTED.keySet());
  }

  public static List<Metric> excluded(Config config) {
    return config.get(Settings.EXCLUDE_METRICS).stream().map(MetricCatalog::named).toList();
  }

  public static List<Metric> defaults() {
    return List.copyOf(DEFAULTS);
  }

  /** The metrics that have a number wherever any of these has one. The essential ones are first. */
  public static List<Metric> signsOfActivity(Stream<Metric> metrics) {
    // There is no reach, ratio or product view without an impression.
    Stream<Metric> telling =
        metrics
            .filter(each -> each.kind() == UNKNOWN || (each.summable() && each.kind() != PRODUCT))
            .map(metric -> named(metric.field()));
    return Stream.concat(ESSENTIAL.stream(), telling).distinct().toList();
  }

  /** Whether Snap documents a metric of this name, and it can be asked for. */
  public static boolean isKnown(String name) {
    Metric metric = named(name);
    return metric.name().equals(name)
        && !List.of(UNKNOWN, STORY_POSITION, PRODUCT).contains(metric.kind());
  }

  /** The metric of this name, or of this amount column. Any name gives one. */
  public static Metric named(String name) {
    Metric amountOf = LISTED.get(stem(name, "_amount"));
    if (amountOf != null && name.equals(amountOf.amountColumn())) {
      return amountOf;
    }
    Metric listed = LISTED.get(name);
    if (listed != null) {
      return listed;
    }
    return Objects.requireNonNullElse(
        derived(name), new Metric(name, UNKNOWN, "Passed on to Snap as it is named."));
  }

  private static @Nullable Metric derived(String name) {
    if (name.matches("(avg_)?position_.*")) {
      return new Metric(name, STORY_POSITION, "Per position in a Story Ad.");
    }
    if (name.matches("conversion_\\d+(_value|_swipe|_view)?")) {
      return new Metric(name, CONVERSION, "A custom conversion; a value is in millionths.");
    }
    String skadStem = name.replaceFirst("_sk_ad_network(_view|_total)?$", "");
    boolean skadEvent = EVENTS.contains(skadStem) && !skadStem.endsWith("_installs");
    if (!skadStem.equals(name) && (skadEvent || SKAD_ONLY_STEMS.contains(skadStem))) {
      return new Metric(name, SKAD_NETWORK, "As Apple's SKAdNetwork attributes it.");
    }
    for (String share : List.of("_swipe_up", "_engaged_view", "_view", "_web", "_app")) {
      String whole = stem(name, share);
      if (EVENTS.contains(whole) || EVENTS.contains(stem(whole, VALUE))) {
        String field = share.equals("_web") || share.equals("_app") ? whole : name;
        String description = "The " + share.substring(1).replace('_', '-') + " share of " + whole;
        return new Metric(name, field, CONVERSION, description + ".");
      }
    }
    return null;
  }

  /** Whether this is the plain count of an install, a standard event or a custom event. */
  public static boolean isEventCount(Metric metric) {
    return EVENTS.contains(metric.name()) || metric.name().equals("conversion_visit");
  }

  private static String stem(String name, String suffix) {
    return name.endsWith(suffix) ? name.substring(0, name.length() - suffix.length()) : "";
  }

  private static void event(String name, String what) {
    EVENTS.add(name);
    usual(name, CONVERSION, what + ".");
    optional(name + VALUE, CONVERSION, what + ": their value, in millionths of the currency.");
  }

  private static void usual(String name, Metric.MetricKind kind, String description) {
    DEFAULTS.add(optional(name, kind, description));
  }

  private static Metric optional(String name, Metric.MetricKind kind, String description) {
    Metric metric = new Metric(name, kind, description);
    LISTED.put(name, metric);
    return metric;
  }
}
