package snapchatads.testkit.load;

import java.util.List;
import java.util.Map;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;

/** A destination of {@code load}, read back as a user's own tools would. */
public interface LoadedRows extends AutoCloseable {
  /** The tap with the settings that name this destination. */
  Tap configure(Tap tap);

  default TapRun load(Tap tap) {
    return configure(tap).run("load");
  }

  /**
   * Each row by column name, or none if there is no such file or table. A value is null, a String
   * (JSON too, and bytes as Base64), a Long, a BigDecimal without trailing zeros, a Boolean, an
   * Instant or a LocalDate.
   */
  List<Map<String, Object>> rows(String stream);

  @Override
  void close();
}
