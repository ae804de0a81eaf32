package snapchatads.tables.stats.model;

import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * The time that a row covers.
 *
 * @param day for totals and periods, the last one that was asked for
 * @param hour its start, for an hourly row alone
 */
public record BucketTime(LocalDate day, @Nullable Instant hour) {}
