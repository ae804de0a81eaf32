package snapchatads.api.request;

import org.jspecify.annotations.Nullable;

/**
 * One whole reply.
 *
 * @param next the request for the following page, null on the last one
 */
public record Page<R>(R items, @Nullable Request next) {}
