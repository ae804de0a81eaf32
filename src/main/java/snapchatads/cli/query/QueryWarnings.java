package snapchatads.cli.query;

import java.sql.SQLWarning;
import java.util.List;
import snapchatads.cli.console.Stderr;
import snapchatads.cli.context.ExitCode;
import snapchatads.cli.output.SqlErrorMessages;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.confirm.RefusedMetricWarning;
import snapchatads.confirm.SpendWarning;

/** What the warnings of a command's queries mean for its user. */
public final class QueryWarnings {
  private QueryWarnings() {}

  /** Prints them, and says whether the numbers are in doubt. */
  public static ExitCode verdict(List<SQLWarning> warnings, Config config, Stderr stderr) {
    // A driver may put one warning in several chains.
    warnings.stream().map(SqlErrorMessages::shorten).distinct().forEach(stderr::warn);
    double tolerance = config.get(Settings.SPEND_TOLERANCE);
    return warnings.stream().anyMatch(warning -> castsDoubt(warning, tolerance))
        ? ExitCode.PARTIAL
        : ExitCode.COMPLETE;
  }

  private static boolean castsDoubt(SQLWarning warning, double tolerance) {
    return warning instanceof RefusedMetricWarning
        || (warning instanceof SpendWarning spend
            && spend.differences().stream()
                .anyMatch(day -> day.isFinal() && !day.isWithin(tolerance)));
  }
}
