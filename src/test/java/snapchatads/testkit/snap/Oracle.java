package snapchatads.testkit.snap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import snapchatads.demo.Targeting;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.samples.EntityFields;
import snapchatads.demo.stats.Grain;
import snapchatads.demo.stats.RequestWindow;
import snapchatads.demo.stats.SimDimension;
import snapchatads.demo.stats.StatsAggregator;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.SimAttribution;
import snapchatads.demo.world.SimMetric;
import snapchatads.demo.world.SimMetrics;
import snapchatads.demo.world.SnapTimes;
import snapchatads.demo.world.World;

/**
 * What a client should find in a world, taken straight from its data without HTTP.
 *
 * <pre>{@code
 * var oracle = new Oracle(world);
 * for (Entity ad : oracle.entities(Kind.AD)) {
 *   JsonNode fields = oracle.json(ad);
 *   String account = ad.above(Kind.AD_ACCOUNT).orElseThrow().id();
 * }
 * List<Oracle.Row> rows =
 *     oracle.stats(Kind.AD).daily("2026-03-01", "2026-03-31").by("country").metrics("spend").rows();
 * }</pre>
 */
public final class Oracle {
  private final World world;

  /**
   * One row of a report.
   *
   * @param dimension by Snap's key, such as {@code age_bucket}; empty without a dimension
   * @param metrics each a Long, a BigDecimal for a fraction, or what {@link Restatement#show} set
   */
  public record OracleRow(
      Entity entity,
      Instant start,
      Instant end,
      Map<String, String> dimension,
      Map<String, Object> metrics) {
    public String id() {
      return entity.id();
    }

    /** The day that the row starts on, in its account's zone. */
    public LocalDate date() {
      return LocalDate.ofInstant(start, entity.zone());
    }

    public long count(String metric) {
      return (Long) metrics.get(metric);
    }

    public BigDecimal decimal(String metric) {
      return new BigDecimal(metrics.get(metric).toString());
    }

    /** Whether the row ends within the days that are final by the world's clock. */
    public boolean isFinal() {
      return !end.isAfter(SnapTimes.finalizedUntil(entity.world().now(), entity.zone()));
    }
  }

  public Oracle(World world) {
    this.world = world;
  }

  /** Each entity that a list can give, once; campaigns, ad squads and ads also when deleted. */
  public List<Entity> entities(EntityKind kind) {
    return world.all(kind).stream()
        .filter(entity -> entity.isListed() && (kind.outlivesDeletion() || !entity.isDeleted()))
        .toList();
  }

  /** An entity as Snap sends it when asked for everything, {@code placement_v2} included. */
  public ObjectNode json(Entity entity) {
    return tree(EntityFields.of(entity, Set.of()));
  }

  public ObjectNode domainStats(Entity pixel) {
    return tree(EntityFields.domainStats(pixel));
  }

  /** The rows of a path after {@code /targeting/}, such as {@code geo/us/region}. */
  public List<ObjectNode> targeting(String path) {
    return Targeting.rows(path, false).orElseThrow().stream().map(Oracle::tree).toList();
  }

  /** Whether {@link OracleQuery#metrics} takes this name. */
  public boolean isMetric(String name) {
    return metric(name).isPresent();
  }

  /** Whether a metric adds up over time and levels, unlike reach, averages and rates. */
  public boolean isSummable(String name) {
    return metric(name).orElseThrow().formula() == SimMetric.Formula.SUM;
  }

  /** A report on every entity of a level, deleted and unlisted ones included. */
  public OracleQuery stats(EntityKind level) {
    return new OracleQuery(world.all(level));
  }

  public OracleQuery stats(Entity entity) {
    return new OracleQuery(List.of(entity));
  }

  private Optional<SimMetric> metric(String name) {
    Matcher source = Pattern.compile("(.+)_(web|app|offline)").matcher(name);
    if (source.matches() && SimMetrics.find(source.group(1)).isPresent()) {
      return SimMetrics.find(source.group(1))
          .map(base -> SimMetrics.fromSource(base, source.group(2)));
    }
    return SimMetrics.find(name, world);
  }

  private static ObjectNode tree(JsonFields fields) {
    return ReplyTrees.read(fields::writeObject);
  }

  /**
   * A report, by default of impressions and spend over the lifetime, with Snap's default
   * attribution and without empty rows. Snap's refusals do not apply, so an account has every
   * metric. Days are each account's own, and both ends are included.
   */
  public final class OracleQuery {
    private List<Entity> entities;
    private Grain grain = Grain.LIFETIME;
    private ChronoUnit period;
    private String firstDay;
    private String lastDay;
    private List<String> names = List.of("impressions", "spend");
    private SimDimension dimension = SimDimension.NONE;
    private SimAttribution attribution = SimAttribution.DEFAULT;
    private boolean omitEmpty = true;

    private OracleQuery(List<Entity> entities) {
      this.entities = entities;
    }

    public OracleQuery inAccount(String id) {
      entities =
          entities.stream()
              .filter(e -> e.above(EntityKind.AD_ACCOUNT).orElseThrow().id().equals(id))
              .toList();
      return this;
    }

    public OracleQuery daily(String firstDay, String lastDay) {
      return over(Grain.DAY, firstDay, lastDay);
    }

    public OracleQuery hourly(String firstDay, String lastDay) {
      return over(Grain.HOUR, firstDay, lastDay);
    }

    public OracleQuery total(String firstDay, String lastDay) {
      return over(Grain.TOTAL, firstDay, lastDay);
    }

    /** A total for each whole {@code WEEK}, from Monday, or {@code MONTH} that these days touch. */
    public OracleQuery periods(String granularity, String firstDay, String lastDay) {
      period = ChronoUnit.valueOf(granularity + "S");
      return total(firstDay, lastDay);
    }

    /** Snap's names; a conversion metric may also end in {@code _web} or {@code _app}. */
    public OracleQuery metrics(Collection<String> names) {
      this.names = List.copyOf(names);
      return this;
    }

    public OracleQuery metrics(String... names) {
      return metrics(List.of(names));
    }

    /**
     * A {@code report_dimension}. Ages come as Snap sends them, with {@code 35+} beside its parts.
     */
    public OracleQuery by(String reportDimension) {
      dimension = SimDimension.named(reportDimension);
      return this;
    }

    public OracleQuery attribution(String swipeWindow, String viewWindow, String actionReportTime) {
      attribution = new SimAttribution(swipeWindow, viewWindow, actionReportTime);
      return this;
    }

    /** Includes the rows in which every metric is zero, those after now too. */
    public OracleQuery withEmpty() {
      omitEmpty = false;
      return this;
    }

    public List<OracleRow> rows() {
      return stream().toList();
    }

    /** The rows by period, entity and time; computed as they are taken. */
    public Stream<OracleRow> stream() {
      if (period == null) {
        return rowsOver(firstDay, lastDay);
      }
      LocalDate first =
          LocalDate.parse(firstDay)
              .with(
                  period == ChronoUnit.WEEKS ? ChronoField.DAY_OF_WEEK : ChronoField.DAY_OF_MONTH,
                  1);
      return Stream.iterate(
              first, day -> !day.isAfter(LocalDate.parse(lastDay)), day -> day.plus(1, period))
          .flatMap(day -> rowsOver(day.toString(), day.plus(1, period).minusDays(1).toString()));
    }

    private Stream<OracleRow> rowsOver(String first, String last) {
      var reports = new HashMap<ZoneId, StatsAggregator>();
      return entities.stream()
          .flatMap(
              entity -> {
                StatsAggregator report =
                    reports.computeIfAbsent(entity.zone(), zone -> report(entity, first, last));
                return report.rows(entity, omitEmpty).stream().map(row -> row(report, entity, row));
              });
    }

    /** The sum of one metric over all rows. */
    public long sum(String metric) {
      return metrics(metric).stream().mapToLong(row -> row.count(metric)).sum();
    }

    private OracleQuery over(Grain grain, String firstDay, String lastDay) {
      this.grain = grain;
      this.firstDay = firstDay;
      this.lastDay = lastDay;
      return this;
    }

    private StatsAggregator report(Entity scope, String first, String last) {
      RequestWindow window =
          grain == Grain.LIFETIME
              ? null
              : new RequestWindow(
                  SnapTimes.start(LocalDate.parse(first), scope.zone()),
                  SnapTimes.start(LocalDate.parse(last).plusDays(1), scope.zone()));
      List<SimMetric> metrics =
          names.stream()
              .map(
                  name ->
                      metric(name)
                          .orElseThrow(() -> new IllegalArgumentException("No metric " + name)))
              .toList();
      return new StatsAggregator(scope, grain, window, metrics, dimension, attribution);
    }

    private OracleRow row(StatsAggregator report, Entity entity, StatsAggregator.AggregateRow row) {
      var values = new LinkedHashMap<String, String>();
      for (int i = 0; i < dimension.keys().size(); i++) {
        values.put(dimension.keys().get(i), row.dimensionValues.get(i));
      }
      var metrics = new LinkedHashMap<String, Object>();
      for (int i = 0; i < names.size(); i++) {
        metrics.put(names.get(i), row.value(i));
      }
      return new OracleRow(
          entity, report.edges.get(row.bucket), report.edges.get(row.bucket + 1), values, metrics);
    }
  }
}
