package snapchatads.tables.stats.model;

import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * The time that a row covers.
 *
 * @param day for totals, the last one
 * @param hour its start, for an hourly row alone
 */
public record BucketTime(LocalDate day, @Nullable Instant hour) {}
