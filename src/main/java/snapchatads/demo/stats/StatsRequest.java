package snapchatads.demo.stats;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.SimAttribution;
import snapchatads.demo.world.SimMetric;
import snapchatads.demo.world.SimMetric.MetricGroup;
import snapchatads.demo.world.SimMetrics;
import snapchatads.demo.world.SnapTimes;

/**
 * A stats request that has passed Snap's rules.
 *
 * @param breakdown the level below the entity to report on, if any
 */
public record StatsRequest(
    Call call,
    Entity entity,
    @Nullable EntityKind breakdown,
    StatsAggregator report,
    boolean omitEmpty) {
  private static final LocalDate FIRST_DAY_OF_TOTAL_REACH = LocalDate.of(2021, 1, 1);
  private static final Set<String> PARAMETERS =
      Set.of(
          "granularity",
          "start_time",
          "end_time",
          "fields",
          "breakdown",
          "limit",
          "cursor",
          "report_dimension",
          "swipe_up_attribution_window",
          "view_attribution_window",
          "action_report_time",
          "conversion_source_types",
          "omit_empty",
          "test");

  public static StatsRequest parse(Call call, Entity entity) {
    call.allowOnly(PARAMETERS);
    call.flag("test");
    require(call.has("granularity"), "granularity is required");
    Grain grain = Grain.valueOf(call.choice("granularity", "TOTAL", "DAY", "HOUR", "LIFETIME"));
    RequestWindow window = RequestWindow.parse(call, grain, entity.zone());
    EntityKind breakdown = breakdown(call, entity);
    SimDimension dimension =
        call.has("report_dimension")
            ? SimDimension.named(call.parameter("report_dimension"))
            : SimDimension.NONE;
    require(dimension.isNone() || grain != Grain.HOUR, "report_dimension is not available at HOUR");

    if (entity.kind().isShown()) {
      checkShown(call, entity, grain);
    }

    var metrics = new ArrayList<SimMetric>();
    for (String name : names(call, "fields", "impressions,spend")) {
      SimMetric metric =
          SimMetrics.find(name, entity.world())
              .orElseThrow(() -> Refusal.unsupportedStats("unknown field '" + name + "'"));
      require(
          name.equals("spend") || breakdown != null || entity.kind() != EntityKind.AD_ACCOUNT,
          "an ad account has only spend, unless a breakdown is given");
      require(
          !entity.kind().isShown() || metric.group() != MetricGroup.REACH,
          name + " is not available for " + entity.kind());
      check(metric, grain, dimension);
      require(
          metric.group() != MetricGroup.REACH
              || grain != Grain.TOTAL
              || window == null
              || !window.start().isBefore(SnapTimes.start(FIRST_DAY_OF_TOTAL_REACH, entity.zone())),
          name + " at TOTAL starts on " + FIRST_DAY_OF_TOTAL_REACH);
      metrics.addAll(bySource(call, metric));
    }
    var report = new StatsAggregator(entity, grain, window, metrics, dimension, attribution(call));
    return new StatsRequest(call, entity, breakdown, report, call.flag("omit_empty"));
  }

  private static @Nullable EntityKind breakdown(Call call, Entity entity) {
    if (!call.has("breakdown")) {
      require(!call.has("limit") && !call.has("cursor"), "paging needs a breakdown");
      return null;
    }
    String asked = call.parameter("breakdown");
    return entity.kind().lists().stream()
        .filter(kind -> kind.outlivesDeletion() && kind.singular.equals(asked))
        .findFirst()
        .orElseThrow(
            () -> Refusal.unsupportedStats(entity.kind() + " has no breakdown by " + asked));
  }

  private static void checkShown(Call call, Entity entity, Grain grain) {
    if (entity.isDeleted()) {
      throw Refusal.notFound(call);
    }
    require(
        grain == Grain.DAY || grain == Grain.LIFETIME,
        entity.kind() + " has only DAY and LIFETIME");
    require(!call.has("report_dimension"), entity.kind() + " has no report_dimension");
    require(new AdShowings().hasStats(entity), "this kind of " + entity.kind() + " has no stats");
  }

  private static void check(SimMetric metric, Grain grain, SimDimension dimension) {
    String name = metric.name();
    MetricGroup group = metric.group();
    require(
        grain != Grain.HOUR || (group != MetricGroup.REACH && group != MetricGroup.SK_AD_NETWORK),
        name + " is not available at HOUR");

    if (dimension.isNone()) {
      require(group != MetricGroup.PRODUCT, name + " needs a product dimension");
    } else {
      require(dimension.allows(metric), name + " is not available by " + dimension.name());
    }
  }

  private static List<SimMetric> bySource(Call call, SimMetric metric) {
    List<SimMetric> variants =
        names(call, "conversion_source_types", "total").stream()
            .map(source -> SimMetrics.fromSource(metric, source))
            .toList();
    return metric.group() == MetricGroup.CONVERSION ? variants : List.of(metric);
  }

  private static SimAttribution attribution(Call call) {
    String swipe = call.choice("swipe_up_attribution_window", "28_DAY", "7_DAY", "1_DAY");
    String view =
        call.choice(
            "view_attribution_window", "1_DAY", "none", "1_HOUR", "3_HOUR", "6_HOUR", "7_DAY");
    require(
        !(view.equals("7_DAY") && swipe.equals("1_DAY")),
        "the view window cannot be longer than the swipe window");
    return new SimAttribution(
        swipe, view, call.choice("action_report_time", "conversion", "impression"));
  }

  private static Set<String> names(Call call, String parameter, String otherwise) {
    String text = call.parameters().getOrDefault(parameter, otherwise);
    return new LinkedHashSet<>(Arrays.asList(text.split(",", -1)));
  }

  private static void require(boolean rule, String otherwise) {
    if (!rule) {
      throw Refusal.unsupportedStats(otherwise);
    }
  }
}
