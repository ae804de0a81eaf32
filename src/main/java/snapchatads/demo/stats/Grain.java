package snapchatads.demo.stats;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import snapchatads.demo.world.SnapTimes;

/** Snap's {@code granularity}. */
public enum Grain {
  HOUR,
  DAY,
  TOTAL,
  LIFETIME;

  public boolean isSeries() {
    return this == HOUR || this == DAY;
  }

  /** The key that a reply's one item stands under. */
  String envelope() {
    return (isSeries() ? "timeseries" : name().toLowerCase(Locale.ROOT)) + "_stat";
  }

  /** The edges of the buckets from one instant to another. */
  List<Instant> edges(Instant start, Instant end, ZoneId zone) {
    var edges = new ArrayList<Instant>();
    for (Instant edge = start; edge.isBefore(end); ) {
      edges.add(edge);
      edge =
          switch (this) {
            case HOUR -> edge.plusSeconds(3600);
            case DAY -> SnapTimes.start(LocalDate.ofInstant(edge, zone).plusDays(1), zone);
            case TOTAL, LIFETIME -> end;
          };
    }
    edges.add(end);
    return edges;
  }
}
