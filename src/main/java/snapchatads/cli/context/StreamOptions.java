package snapchatads.cli.context;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import snapchatads.config.Config;
import snapchatads.config.Setting;
import snapchatads.config.Settings;
import snapchatads.config.value.DayParser;
import snapchatads.support.InputException;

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
      description =
          "Choose streams by name, such as 'ad*_daily'. One on request, such as leads, needs its exact name. Overrides select in the config.")
  public List<String> globs = new ArrayList<>();

  @Option(names = "--table", paramLabel = "NAME", description = "Read this one table.")
  @Nullable String table;

  @Option(
      names = "--limit",
      paramLabel = "ROWS",
      description = "Stop each stream after so many rows (0: all). Moves no bookmark.")
  @Nullable String limit;

  @Option(
      names = "--backfill",
      paramLabel = "FROM..TO",
      description =
          "Read these days of stats again, and replace them, as in '90 days ago..yesterday'. Moves no bookmark.")
  @Nullable String backfill;

  @Option(
      names = "--account",
      paramLabel = "ID",
      split = ",",
      description = "Read only this ad account. May be repeated.")
  List<String> accounts = new ArrayList<>();

  public Config applyTo(Config given) {
    Config config = table == null ? given : given.with(Settings.TABLE, table);
    config = limit == null ? config : config.with(Settings.RECORD_LIMIT, limit);
    config = backfill == null ? config : withDays(config, backfill);
    return accounts.isEmpty() ? config : withAccounts(config);
  }

  private static Config withDays(Config config, String days) {
    try {
      List<String> ends = DayParser.ends(days);
      return config.with(Settings.START_DATE, ends.get(0)).with(Settings.END_DATE, ends.get(1));
    } catch (InputException e) {
      throw new InputException(
          "--backfill takes its days as start_date and end_date do. " + e.getMessage());
    }
  }

  /** A target would drop the other accounts' rows if a version were activated. */
  private Config withAccounts(Config config) {
    Config narrowed =
        config
            .with(Settings.AD_ACCOUNT_IDS, String.join(",", accounts))
            .without(Settings.ACTIVATE_VERSION);
    List<String> configured = config.get(Settings.AD_ACCOUNT_IDS);
    for (String id : narrowed.get(Settings.AD_ACCOUNT_IDS)) {
      if (!narrowed.accounts().names(id) || !(configured.isEmpty() || configured.contains(id))) {
        throw new InputException(
            "--account names " + id + ", which the account settings in the config leave out.");
      }
    }
    return narrowed;
  }

  void requireDaysInOrder(Config asked, Instant now) {
    if (backfill != null
        && asked.get(Settings.END_DATE).isBefore(asked.get(Settings.START_DATE), now)) {
      throw new InputException("--backfill ends before it starts. Give the earlier day first.");
    }
  }

  /** Refuses a connection string that has overridden what these options asked for. */
  void requireInForce(Config asked, Config inForce) {
    for (Setting<?> setting :
        List.of(Settings.START_DATE, Settings.END_DATE, Settings.AD_ACCOUNT_IDS)) {
      boolean byOption =
          setting.equals(Settings.AD_ACCOUNT_IDS) ? !accounts.isEmpty() : backfill != null;
      if (byOption && !asked.find(setting).equals(inForce.find(setting))) {
        throw new InputException(
            "jdbc_url sets %s, which would override --backfill or --account. Move it to %s in the config."
                .formatted(setting.propertyName(), setting.key()));
      }
    }
  }
}
