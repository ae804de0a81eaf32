package snapchatads.demo.world;

import java.time.Instant;
import java.time.LocalDate;
import snapchatads.demo.world.SimMetric.Formula;

/** Sets or restates the numbers of one entity and day. */
public final class Restatement {
  private final Entity entity;
  private final LocalDate day;
  private final long from;
  private final long until;

  /** For what falls between two instants of one day. */
  Restatement(Entity entity, Instant start, Instant end) {
    this.entity = entity;
    this.day = LocalDate.ofInstant(start, entity.zone());
    from = SnapTimes.shareBefore(start, day, entity.zone());
    // What is set for today has happened already, so it must not spread into the hours to come.
    Instant updated = SnapTimes.lastUpdate(entity.world().now());
    boolean running = updated.isAfter(start) && updated.isBefore(end);
    until = SnapTimes.shareBefore(running ? updated : end, day, entity.zone());
  }

  /**
   * Sets the day's value of a summable metric on the entity's first ad, whatever the attribution.
   * Levels above, hours, dimensions and the metric's variants follow. A name that Snap does not
   * document becomes a known metric.
   */
  public Restatement set(String metric, long value) {
    if (SimMetrics.find(metric).filter(known -> known.formula() != Formula.SUM).isPresent()) {
      throw new IllegalArgumentException(metric + " is not summable; use show");
    }
    entity.world().metricsSetByHand().add(metric);
    entity
        .first(EntityKind.AD)
        .ledger
        .edit(day)
        .figures
        .put(metric, new EntityNumbers.Figure(value, from, until));
    return this;
  }

  /**
   * Makes this entity's own daily row show a number, string or boolean exactly as given. Nothing
   * else follows, so it suits averages, reach and values of the wrong type.
   */
  public Restatement show(String metric, Object value) {
    entity.world().metricsSetByHand().add(metric);
    entity.ledger.edit(day).shown.put(metric, value);
    return this;
  }

  /** Restates every metric of every ad below to zero. */
  public Restatement clear() {
    entity.ledger.edit(day).shown.clear();
    for (Entity ad : entity.ads()) {
      EntityNumbers.Edits edits = ad.ledger.edit(day);
      edits.cleared = true;
      edits.figures.clear();
      edits.shown.clear();
    }
    return this;
  }

  /** Drops the rows with a dimension value, such as "de"; another value takes over their share. */
  public Restatement withdraw(String dimensionValue) {
    entity.ads().forEach(ad -> ad.ledger.edit(day).withdrawn.add(dimensionValue));
    return this;
  }
}
