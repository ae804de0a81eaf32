package snapchatads.tap.read;

import java.util.List;

/** One stream under one parent: the unit that has a bookmark, and that fails by itself. */
public interface StreamReader {
  /** Each reads a slice. In the order in which they should start; they may finish in any. */
  List<Runnable> slices();

  /** Puts into the state what the slices so far have earned. */
  void save();

  /** Called when no slice is left, unless the run has ended early. */
  default void end() {}

  /** Whether the dates asked for were all read before, so that some are passed over. */
  default boolean hasOnlyDaysReadBefore() {
    return false;
  }
}
