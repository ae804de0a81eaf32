package snapchatads.destination;

import java.time.Instant;

/** The rows whose time is at or after {@code from}, and before {@code to}. */
public record TimeSpan(Instant from, Instant to) {
  /** All rows of a parent. The only span that a stream without a time has. */
  public static final TimeSpan ALL = new TimeSpan(Instant.MIN, Instant.MAX);

  public boolean contains(Instant time) {
    return !time.isBefore(from) && time.isBefore(to);
  }
}
