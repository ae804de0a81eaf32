package snapchatads.support;

/** How far a sync has come, or a statement, whose {@code unwrap} gives it to any thread. */
public record Progress(int slicesDone, int slices, long rows, long requests) {}
