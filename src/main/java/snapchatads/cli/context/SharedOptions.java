package snapchatads.cli.context;

import static picocli.CommandLine.ScopeType.INHERIT;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every command takes, before or after its name. */
public final class SharedOptions {
  public static final String VERBOSE = "--verbose";

  @Option(
      names = {"-c", "--config"},
      scope = INHERIT,
      paramLabel = "FILE",
      description = "Settings, as JSON. TAP_SNAPCHAT_ADS_<KEY> variables override or replace it.")
  public @Nullable Path configFile;

  @Option(
      names = "--demo",
      scope = INHERIT,
      description = "Read invented data from a built-in simulator. Needs no credentials.")
  public boolean demo;

  @Option(names = VERBOSE, scope = INHERIT, description = "Log every request, and stack traces.")
  public boolean verbose;

  @Option(
      names = {"-h", "--help"},
      scope = INHERIT,
      usageHelp = true,
      description = "Show this help.")
  public boolean help;
}
