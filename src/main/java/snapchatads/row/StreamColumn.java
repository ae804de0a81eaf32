package snapchatads.row;

import org.jspecify.annotations.Nullable;

/**
 * A column of a stream.
 *
 * @param scale the most decimal places that a decimal has, if the source says so
 */
public record StreamColumn(
    String name, DataType type, @Nullable Integer scale, String description) {}
