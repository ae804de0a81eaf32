package snapchatads.source.schema;

import java.time.Instant;
import java.time.LocalDate;

/**
 * One of an account's days, as the source counts it.
 *
 * @param spend the account's own, in millionths
 */
public record AccountDay(LocalDate date, Instant start, Instant end, boolean isFinal, long spend) {}
