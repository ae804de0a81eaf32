package snapchatads.driver.scan;

/** How far a running statement is, as {@code Statement.unwrap} gives it to any thread. */
public record ScanProgress(int splitsDone, int splits, long rows, long requests) {}
