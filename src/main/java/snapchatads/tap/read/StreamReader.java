package snapchatads.tap.read;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** One stream under one parent: the unit that has a bookmark, and that fails by itself. */
public interface StreamReader {
  /** A share of a job that is read beside the others. */
  interface Slice {
    void read(SliceOutput output) throws SQLException, IOException;
  }

  /** In the order in which they should start. They may finish in any. */
  List<Slice> slices();

  /** Puts into the state what the slices so far have earned. */
  void save();
}
