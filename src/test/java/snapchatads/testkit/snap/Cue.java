package snapchatads.testkit.snap;

import static snapchatads.demo.world.SeededRandom.WHOLE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import snapchatads.demo.http.Call;
import snapchatads.demo.world.SeededRandom;

/** Says which of some requests get a fault. See {@link TestSnap#when}. */
public final class Cue {
  private final Predicate<Call> calls;
  private final Map<String, Integer> attempts = new HashMap<>();
  private Function<Call, Optional<Fault>> choice = call -> Optional.empty();
  private long toSkip;
  private long left = Long.MAX_VALUE;

  Cue(Predicate<Call> calls) {
    this.calls = calls;
  }

  /** Lets so many matching requests pass first. */
  public synchronized Cue after(int count) {
    toSkip = count;
    return this;
  }

  public void once(Fault fault) {
    times(1, fault);
  }

  public synchronized void times(int count, Fault fault) {
    left = count;
    always(fault);
  }

  public synchronized void always(Fault fault) {
    choice = call -> Optional.of(fault);
  }

  /**
   * Gives a share of the requests one of the faults. The choice depends on the seed, the request
   * and how often it was sent, and so not on the order in which threads arrive.
   */
  public synchronized void share(double share, long seed, List<Fault> faults) {
    choice =
        call -> {
          String request = call.url().substring(call.origin().length());
          long luck =
              SeededRandom.hash(
                  SeededRandom.hash(seed, request.hashCode()),
                  attempts.merge(request, 1, Integer::sum));
          return SeededRandom.draw(luck, 0) < share * WHOLE
              ? Optional.of(faults.get(Math.floorMod(luck, faults.size())))
              : Optional.empty();
        };
  }

  synchronized Optional<Fault> faultFor(Call call) {
    if (left == 0 || !calls.test(call) || toSkip-- > 0) {
      return Optional.empty();
    }
    left--;
    return choice.apply(call);
  }
}
