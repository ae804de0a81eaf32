package snapchatads.cli.context;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/** The options that choose what is read. */
public final class StreamOptions {
  @Option(
      names = {"-p", "--catalog", "--properties"},
      paramLabel = "FILE",
      description = "Streams and columns to sync, as printed by --discover.")
  @Nullable Path catalogFile;

  @Option(
      names = "--select",
      paramLabel = "GLOB",
      split = ",",
      description = "Choose streams by name, such as 'ad*_daily'. May be repeated.")
  public List<String> globs = new ArrayList<>();

  @Option(names = "--table", paramLabel = "NAME", description = "Read this one table.")
  @Nullable String table;

  @Option(
      names = "--limit",
      paramLabel = "ROWS",
      description = "Stop each stream after so many rows (0: all). Moves no bookmark.")
  @Nullable String limit;

  public Config applyTo(Config config) {
    Config withTable = table == null ? config : config.with(Settings.TABLE, table);
    return limit == null ? withTable : withTable.with(Settings.RECORD_LIMIT, limit);
  }
}
