package snapchatads.testkit.snap;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Predicate;
import snapchatads.demo.OAuth;
import snapchatads.demo.http.Call;
import snapchatads.demo.stats.Grain;
import snapchatads.demo.stats.RequestWindow;
import snapchatads.demo.world.EntityKind;

/**
 * Ways to pick requests, for cues and for the log. Combine them with {@code and} and {@code or}.
 */
public final class Calls {
  private Calls() {}

  public static Predicate<Call> any() {
    return call -> true;
  }

  public static Predicate<Call> token() {
    return call -> call.path().equals(OAuth.TOKEN_PATH);
  }

  /** All but the OAuth steps and downloads, which go to other hosts. */
  public static Predicate<Call> api() {
    return call -> !call.path().matches("/(login|async-report)/.*");
  }

  public static Predicate<Call> stats() {
    return call -> call.path().endsWith("/stats") && !call.path().contains("/pixels/");
  }

  /** Stats of the entities under another, and so not the own spend that they are held against. */
  public static Predicate<Call> breakdown() {
    return call -> call.has("breakdown");
  }

  /** Stats whose rows are of this level. For an account, that is its own figure. */
  public static Predicate<Call> statsOf(EntityKind level) {
    return stats()
        .and(
            call ->
                call.has("breakdown")
                    ? call.parameter("breakdown").equals(level.singular)
                    : call.segments().get(0).equals(level.plural));
  }

  /** Stats whose window holds noon, UTC, of a day such as {@code 2026-03-02}. */
  public static Predicate<Call> covering(String day) {
    Instant noon = Instant.parse(day + "T12:00:00Z");
    return stats()
        .and(call -> call.has("start_time"))
        .and(call -> !RequestWindow.instant(call, "start_time", ZoneOffset.UTC).isAfter(noon))
        .and(call -> RequestWindow.instant(call, "end_time", ZoneOffset.UTC).isAfter(noon));
  }

  /** Stats with this metric among their fields. */
  public static Predicate<Call> asking(String metric) {
    return stats().and(call -> List.of(call.parameter("fields").split(",", -1)).contains(metric));
  }

  public static Predicate<Call> firstPage() {
    return laterPage().negate();
  }

  /** A list by the end of its path, such as {@code adsquads}. */
  public static Predicate<Call> list(String plural) {
    return call -> call.path().endsWith("/" + plural);
  }

  /** Every page but the first. */
  public static Predicate<Call> laterPage() {
    return call -> call.has("cursor");
  }

  public static Predicate<Call> with(String parameter, String value) {
    return call -> call.parameter(parameter).equals(value);
  }

  /**
   * Stats requests whose buckets, times their {@code limit} if they have a breakdown, exceed a
   * size.
   */
  public static Predicate<Call> largerThan(long size) {
    return stats().and(call -> buckets(call) * entities(call) > size);
  }

  private static long entities(Call call) {
    return call.has("breakdown")
        ? Long.parseLong(call.parameters().getOrDefault("limit", "200"))
        : 1;
  }

  private static long buckets(Call call) {
    Grain grain = Grain.valueOf(call.parameter("granularity"));
    if (!grain.isSeries()) {
      return 1;
    }
    long hours =
        ChronoUnit.HOURS.between(
            RequestWindow.instant(call, "start_time", ZoneOffset.UTC),
            RequestWindow.instant(call, "end_time", ZoneOffset.UTC));
    return grain == Grain.HOUR ? hours : Math.round(hours / 24.0);
  }
}
