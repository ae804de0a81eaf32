package snapchatads.demo.world;

import static snapchatads.demo.world.SeededRandom.WHOLE;
import static snapchatads.demo.world.SimMetric.Formula.AVERAGE;
import static snapchatads.demo.world.SimMetric.Formula.RATIO;
import static snapchatads.demo.world.SimMetric.MetricGroup.CONVERSION_VARIANT;
import static snapchatads.demo.world.SimMetric.MetricGroup.DELIVERY;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.world.Counter.Basis;
import snapchatads.demo.world.Counter.CounterPart;
import snapchatads.demo.world.SimMetric.Formula;
import snapchatads.demo.world.SimMetric.MetricGroup;

/** The metrics that Snap documents, but for story positions. Rates are per million impressions. */
public final class SimMetrics {
  /** In micro-dollars. */
  public static final long COST_OF_AN_IMPRESSION = 5200;

  private static final String FIXED =
      """
      impressions=1000000 paid_impressions=1000000 earned_impressions=12000
      total_impressions=1012000 gross_impressions=1030000 measured_impressions=960000
      viewable_impressions=730000 non_viewable_impressions=230000\
      """;
  private static final String ENGAGEMENT =
      """
      swipes=9000 landing_page_views=6100 profile_clicks=700 native_leads=150 reminders_set=110
      shares=350 saves=480 story_opens=2600 story_completes=900 quartile_1=310000 quartile_2=190000
      quartile_3=130000 view_completion=90000 video_views=240000 video_views_time_based=225000
      video_views_5s=150000 video_views_15s=70000 engaged_views=140000 attachment_impressions=8200
      attachment_quartile_1=5200 attachment_quartile_2=3900 attachment_quartile_3=2800
      attachment_view_completion=1900 attachment_video_views=4400 screen_time_millis=2300000000
      view_time_millis=2300000000 attachment_total_view_time_millis=120000000
      play_time_millis=410000000\
      """;
  private static final String EVENTS =
      """
      purchases=300 save=90 start_checkout=520 add_cart=980 view_content=3100 add_billing=380
      sign_ups=240 searches=610 level_completes=60 app_opens=870 page_views=5400 subscribe=70
      ad_click=45 ad_view=130 complete_tutorial=55 invite=25 login=410 share=35 reserve=20
      achievement_unlocked=30 add_to_wishlist=170 spend_credits=40 rate=15 start_trial=80
      list_view=720\
      """;
  private static final Pattern CUSTOM =
      Pattern.compile("(conversion_\\d+)(_value)?(_swipe|_view)?");
  private static final Map<String, SimMetric> KNOWN = new HashMap<>();

  static {
    rates(FIXED).forEach((name, rate) -> sum(DELIVERY, name, Basis.IMPRESSIONS, rate));
    rates(ENGAGEMENT).forEach((name, rate) -> sum(DELIVERY, name, Basis.ENGAGEMENT, rate));
    sum(DELIVERY, "spend", Basis.COST, COST_OF_AN_IMPRESSION * WHOLE);
    sum(DELIVERY, "coupon_used_local", Basis.COST, 104 * WHOLE);
    sum(DELIVERY, "coupon_used_usd", Basis.IMPRESSIONS, 104 * WHOLE);
    sum(MetricGroup.PRODUCT, "product_impressions", Basis.IMPRESSIONS, WHOLE);

    addDerived();
    addConversions();
  }

  private SimMetrics() {}

  public static Optional<SimMetric> find(String name) {
    SimMetric known = KNOWN.get(name);
    if (known != null) {
      return Optional.of(known);
    }
    Matcher custom = CUSTOM.matcher(name);
    if (!custom.matches()) {
      return Optional.empty();
    }
    Counter counter = Counter.of(custom.group(1), Basis.CONVERSION, 260);
    counter = custom.group(2) == null ? counter : counter.value();
    String touch = custom.group(3);
    if (touch != null) {
      counter =
          counter.part(touch, touch.equals("_swipe") ? CounterPart.SWIPE : CounterPart.NOT_SWIPE);
    }
    return Optional.of(SimMetric.sum(CONVERSION_VARIANT, counter));
  }

  /** A documented metric, or one that has only the values set for it in this world. */
  public static Optional<SimMetric> find(String name, World world) {
    Optional<SimMetric> documented = find(name);
    return documented.isEmpty() && world.metricsSetByHand().contains(name)
        ? Optional.of(SimMetric.sum(DELIVERY, Counter.of(name, Basis.IMPRESSIONS, 0)))
        : documented;
  }

  /** What a reply holds in place of a conversion metric for one of its source types. */
  public static SimMetric fromSource(SimMetric metric, String source) {
    CounterPart part =
        switch (source) {
          case "web" -> CounterPart.WEB;
          case "app" -> CounterPart.APP;
          case "total", "total_off_platform" -> CounterPart.ALL;
          case "offline", "total_on_platform" -> CounterPart.NONE;
          default -> throw Refusal.invalid("conversion_source_types", source);
        };
    return source.equals("total")
        ? metric
        : SimMetric.sum(CONVERSION_VARIANT, metric.top().part("_" + source, part));
  }

  private static void addDerived() {
    String views = "attachment_impressions";
    derive(DELIVERY, "avg_screen_time_millis", AVERAGE, "screen_time_millis", "impressions");
    derive(DELIVERY, "avg_view_time_millis", AVERAGE, "view_time_millis", "impressions");
    derive(
        DELIVERY,
        "attachment_avg_view_time_millis",
        AVERAGE,
        "attachment_total_view_time_millis",
        views);
    derive(DELIVERY, "swipe_up_percent", RATIO, "swipes", "impressions");
    derive(DELIVERY, "viewable_rate", RATIO, "viewable_impressions", "measured_impressions");

    reach("uniques", Formula.REACH, "impressions");
    reach("attachment_uniques", Formula.REACH, views);
    reach("total_reach", Formula.REACH, "total_impressions");
    reach("earned_reach", Formula.REACH, "earned_impressions");
    reach("frequency", Formula.FREQUENCY, "impressions");
    reach("attachment_frequency", Formula.FREQUENCY, views);
  }

  private static void addConversions() {
    var events = new ArrayList<Counter>();
    rates(EVENTS)
        .forEach(
            (name, rate) -> events.add(Counter.of("conversion_" + name, Basis.CONVERSION, rate)));
    for (int i = 1; i <= 5; i++) {
      events.add(Counter.of("custom_event_" + i, Basis.CONVERSION, 200 / i));
    }
    events.forEach(event -> skAdNetwork(event.name(), event.rate() / 3));
    for (String stem :
        List.of("visitation", "total_installs", "ios_installs", "assist_install", "null")) {
      skAdNetwork("conversion_" + stem, 120);
    }
    skAdNetwork("unknown", 40);

    Counter installs = Counter.of("total_installs", Basis.CONVERSION, 450);
    events.add(installs);
    events.add(installs.on("ios_installs", Basis.IOS_CONVERSION));
    events.add(installs.on("android_installs", Basis.ANDROID_CONVERSION));
    for (Counter event : events) {
      for (Counter counter : List.of(event, event.value())) {
        add(MetricGroup.CONVERSION, counter);
        add(CONVERSION_VARIANT, counter.part("_swipe_up", CounterPart.SWIPE));
        add(CONVERSION_VARIANT, counter.part("_engaged_view", CounterPart.ENGAGED_VIEW));
        add(CONVERSION_VARIANT, counter.part("_view", CounterPart.VIEW));
      }
    }
    Counter visits = Counter.of("conversion_visit", Basis.CONVERSION, 65);
    add(MetricGroup.CONVERSION, visits);
    add(MetricGroup.CONVERSION, visits.value());
  }

  private static void skAdNetwork(String stem, long rate) {
    Counter total = Counter.of(stem + "_sk_ad_network_total", Basis.SK_AD_NETWORK, rate);
    add(MetricGroup.SK_AD_NETWORK, total);
    add(MetricGroup.SK_AD_NETWORK, total.partNamed(stem + "_sk_ad_network", CounterPart.SWIPE));
    add(
        MetricGroup.SK_AD_NETWORK,
        total.partNamed(stem + "_sk_ad_network_view", CounterPart.NOT_SWIPE));
  }

  private static void reach(String name, Formula formula, String impressions) {
    derive(MetricGroup.REACH, name, formula, impressions, impressions);
  }

  private static void derive(
      MetricGroup group, String name, Formula formula, String top, String bottom) {
    KNOWN.put(name, new SimMetric(name, group, formula, counter(top), counter(bottom)));
  }

  private static Counter counter(String name) {
    return Objects.requireNonNull(KNOWN.get(name)).top();
  }

  private static void sum(MetricGroup group, String name, Basis basis, long rate) {
    add(group, Counter.of(name, basis, rate));
  }

  private static void add(MetricGroup group, Counter counter) {
    KNOWN.put(counter.name(), SimMetric.sum(group, counter));
  }

  private static Map<String, Long> rates(String text) {
    var rates = new HashMap<String, Long>();
    for (String pair : text.replace('\n', ' ').split(" ", -1)) {
      String[] parts = pair.split("=", 2);
      rates.put(parts[0], Long.parseLong(parts[1]));
    }
    return rates;
  }
}
