package snapchatads.demo.world;

import static snapchatads.demo.world.SeededRandom.WHOLE;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.demo.world.Counter.CounterPart;

/** One ad's numbers on one day, computed from its seed unless they were set by hand. */
public final class AdDay {
  private final Flight flight;
  private final EntityNumbers.@Nullable Edits edits;
  private final long day;
  private final long seed;
  private final long dither;
  private final long impressions;
  private final long exposure;
  private final long appealPercent;
  private final long costPercent;
  private final long pricePercent;
  private final boolean viewsCount;

  /**
   * A counter's value for the day, as a row of units (impressions or conversions) that are each
   * worth a little of it. An hour or a dimension value is a stretch of that row, which is why every
   * way of cutting a day adds up to the same total.
   *
   * @param worth of a unit, in millionths
   * @param from the share of the day at which the units start to accrue
   */
  public record Amount(
      long units,
      long worth,
      CounterPart part,
      long dither,
      boolean viewsCount,
      long from,
      long until) {
    /** How many of the units lie before a share of the day. */
    public long unitsBefore(long share) {
      if (share >= until) {
        return units;
      }
      return share <= from
          ? 0
          : SeededRandom.of(units, (share - from) * WHOLE / (until - from), dither);
    }

    public long valueOfFirst(long count) {
      return SeededRandom.of(part.of(count, dither, viewsCount), worth, dither);
    }
  }

  public AdDay(Entity ad, long day, Market market, SimAttribution attribution) {
    this.day = day;
    edits = ad.ledger.editsByDay.get(day);
    flight = edits != null && edits.cleared ? Flight.NONE : ad.ledger.flight;
    seed = SeededRandom.hash(ad.seed, day);
    dither = SeededRandom.draw(seed, 0);
    impressions = flight.impressions(day);
    exposure = flight.converts() ? attribution.exposure(flight, day) : 0;
    appealPercent =
        SeededRandom.percent(ad.seed, -2, 60, 140) + SeededRandom.percent(seed, 1, -8, 8);
    long cost = SeededRandom.percent(ad.seed, -3, 70, 130) + SeededRandom.percent(seed, 2, -6, 6);
    costPercent = cost * market.percentOfDollar() / 100;
    pricePercent = SeededRandom.percent(seed, 3, 60, 140) * market.percentOfDollar() / 100;
    viewsCount = !attribution.viewWindow().equals("none");
  }

  public Set<String> withdrawn() {
    return edits == null ? Set.of() : edits.withdrawn;
  }

  public Amount amount(Counter counter) {
    if (edits != null) {
      EntityNumbers.Figure own = edits.figures.get(counter.name());
      EntityNumbers.Figure figure = own != null ? own : edits.figures.get(counter.stem());
      if (figure != null) {
        CounterPart part = own != null ? CounterPart.ALL : counter.part();
        return new Amount(
            figure.value(), WHOLE, part, dither, viewsCount, figure.from(), figure.until());
      }
    }
    boolean onIos = (flight.seed() & 1) == 0;
    return switch (counter.basis()) {
      case IMPRESSIONS -> delivery(counter, 100);
      case ENGAGEMENT -> delivery(counter, appealPercent);
      case COST -> delivery(counter, costPercent);
      case CONVERSION -> conversions(counter, exposure);
      case IOS_CONVERSION -> conversions(counter, onIos ? exposure : 0);
      case ANDROID_CONVERSION -> conversions(counter, onIos ? 0 : exposure);
      case SK_AD_NETWORK ->
          conversions(
              counter, flight.converts() ? SimAttribution.DEFAULT.exposure(flight, day) : 0);
    };
  }

  private Amount delivery(Counter counter, long percent) {
    return new Amount(
        impressions, counter.rate() * percent / 100, CounterPart.ALL, dither, true, 0, WHOLE);
  }

  private Amount conversions(Counter counter, long exposed) {
    long rate = counter.rate() * appealPercent / 100;
    long count = SeededRandom.of(exposed / 100, rate, SeededRandom.draw(seed, counter.event()));
    long worth = counter.price() == 0 ? WHOLE : counter.price() * pricePercent / 100 * WHOLE;
    long spread = SeededRandom.draw(~seed, counter.event());
    return new Amount(count, worth, counter.part(), spread, viewsCount, 0, WHOLE);
  }
}
