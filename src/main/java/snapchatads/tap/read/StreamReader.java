package snapchatads.tap.read;

import java.util.List;
import java.util.OptionalLong;

/** One stream under one parent: the unit that has a bookmark, and that fails by itself. */
public interface StreamReader {
  /** Each reads a slice. In the order in which they should start; they may finish in any. */
  List<Runnable> slices();

  /** Puts into the state what the slices so far have earned. */
  void save();

  /** Called when no slice is left, unless the run has ended early. */
  default void end() {}

  /** The requests that its slices will take, if it knows that its bookmark saves some. */
  default OptionalLong requestsDue() {
    return OptionalLong.empty();
  }

  /** Whether the dates asked for were all read before, so that some are passed over. */
  default boolean hasOnlyDaysReadBefore() {
    return false;
  }
}
