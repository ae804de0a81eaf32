package snapchatads.demo.stats;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.Market;
import snapchatads.demo.world.Places;
import snapchatads.demo.world.SimMetric;

/**
 * A way to divide a report's rows.
 *
 * @param values each row's values, in the order of the keys; the most frequent come first
 * @param shared how many of them an ad's numbers are shared among; the rest are sums of others
 */
public record SimDimension(String name, List<String> keys, List<List<String>> values, int shared) {
  public static final SimDimension NONE = new SimDimension("", List.of(), List.of(List.of()), 1);

  private static final String OLD_AGE = "35+";
  private static final List<String> AGES_IN_OLD = List.of("35-44", "45-54", "55+");
  private static final long FIRST_DAY_OF_NEW_AGES = LocalDate.of(2025, 2, 28).toEpochDay();
  private static final Set<String> DELIVERY_METRICS =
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
          "saves",
          "swipe_up_percent");

  public static SimDimension named(String name) {
    return switch (name) {
      case "country" -> of(name, "country", Places.COUNTRY_CODES);
      case "region" -> of(name, "region", Places.states());
      case "dma" -> of(name, "dma", numbered("", 500, Places.METROS));
      case "gender" -> of(name, "gender", List.of("female", "male"));
      case "age" -> {
        List<String> ages =
            List.of("18-20", "21-24", "25-34", "13-17", "35-44", "45-54", "55+", OLD_AGE);
        yield new SimDimension(name, List.of("age_bucket"), rows(ages), ages.size() - 1);
      }
      case "os" -> of(name, "operating_system", List.of("iOS", "ANDROID"));
      case "make" -> of(name, "make", Places.MAKES);
      case "lifestyle_category" -> of(name, "interest_category_id", numbered("SLC_", 1, 30));
      case "product_topk" -> of(name, "product_id", numbered("sku-", 1001, 50));
      case "age,gender" -> named("age").times(name, named("gender"));
      case "country,os", "os,country" -> named("country").times(name, named("os"));
      default -> throw Refusal.unsupportedStats("report_dimension " + name + " is not available");
    };
  }

  boolean isNone() {
    return keys.isEmpty();
  }

  boolean allows(SimMetric metric) {
    String asked = metric.name();
    if (name.equals("product_topk")) {
      return Set.of("product_impressions", "swipes", "spend").contains(asked);
    }
    if (metric.group() != SimMetric.MetricGroup.CONVERSION) {
      return DELIVERY_METRICS.contains(asked);
    }
    return Set.of("country", "gender", "age", "age,gender", "os").contains(name)
        && (asked.equals("total_installs")
            || asked.equals("conversion_purchases_value")
            || !(asked.endsWith("_value") || asked.endsWith("_installs")));
  }

  /** The values that an ad reaches on a day. Of a long list, a small ad reaches only a few. */
  int[] reachedBy(Entity ad, Market market, Set<String> withdrawn) {
    boolean geographic = keys.contains("country");
    boolean sparse = geographic || shared > 14;
    int count = sparse ? (int) Math.min(shared, 3 + ad.ledger.flight.size() / 120) : shared;
    int first =
        geographic
            ? Places.COUNTRY_CODES.indexOf(market.country()) * shared / Places.COUNTRY_CODES.size()
            : sparse ? Math.floorMod(ad.seed, shared) : 0;
    return IntStream.range(first, first + count)
        .map(index -> index % shared)
        .filter(index -> withdrawn.isEmpty() || Collections.disjoint(values.get(index), withdrawn))
        .toArray();
  }

  /** The rows that show a value's numbers: ages from 35 up count in the old bucket too. */
  int[] rowsShowing(int index, long day) {
    List<String> value = values.get(index);
    if (shared == values.size() || !AGES_IN_OLD.contains(value.get(0))) {
      return new int[] {index};
    }
    int old = shared + index % (values.size() - shared);
    return day < FIRST_DAY_OF_NEW_AGES ? new int[] {old} : new int[] {index, old};
  }

  private SimDimension times(String both, SimDimension other) {
    var pairs = new ArrayList<List<String>>();
    for (List<String> left : values) {
      other.values.forEach(right -> pairs.add(List.of(left.get(0), right.get(0))));
    }
    return new SimDimension(
        both, List.of(keys.get(0), other.keys.get(0)), pairs, shared * other.shared);
  }

  private static SimDimension of(String name, String key, List<String> values) {
    return new SimDimension(name, List.of(key), rows(values), values.size());
  }

  private static List<List<String>> rows(List<String> values) {
    return values.stream().map(List::of).toList();
  }

  private static List<String> numbered(String prefix, int first, int count) {
    return IntStream.range(first, first + count).mapToObj(number -> prefix + number).toList();
  }
}
