package snapchatads.acceptance.faults;

import java.util.List;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.snap.Oracle;

/** What runs sent and what the simulator holds, in forms that can be compared. */
final class UpsertedRows {
  private UpsertedRows() {}

  /** The RECORD lines, whatever order they came in. */
  static List<String> of(TapRun run) {
    return run.stdout()
        .lines()
        .filter(line -> line.startsWith("{\"type\":\"RECORD\""))
        .sorted()
        .toList();
  }

  static List<String> spendIn(TapRun run, String stream) {
    return run.records(stream).stream()
        .map(row -> row.get("id") + " " + row.get("date") + " " + row.get("spend"))
        .sorted()
        .toList();
  }

  static List<String> spendIn(Oracle.OracleQuery query) {
    return query.stream()
        .map(row -> row.id() + " " + row.date() + " " + row.count("spend"))
        .sorted()
        .toList();
  }

  static boolean hasBookmark(TapRun run, String stream, String account) {
    return run.lastState().path("bookmarks").path(stream).has(account);
  }
}
