package snapchatads.tap.read;

import java.util.List;

/** One stream under one parent: the unit that has a bookmark, and that fails by itself. */
public interface StreamReader {
  /** Each reads a slice. In the order in which they should start; they may finish in any. */
  List<Runnable> slices();

  /** Puts into the state what the slices so far have earned. */
  void save();

  /** Called once all slices have been read without a failure. */
  default void complete() {}
}
