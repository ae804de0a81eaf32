package snapchatads.tap.result;

/** How far a sync has come. */
public record Progress(int slicesDone, int slices, long rows, long requests) {}
