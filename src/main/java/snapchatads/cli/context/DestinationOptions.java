package snapchatads.cli.context;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.destination.Destination;
import snapchatads.destination.file.FolderDestination;
import snapchatads.destination.file.format.FileFormat;
import snapchatads.destination.postgres.PostgresDestination;
import snapchatads.destination.postgres.PostgresUrl;
import snapchatads.support.InputException;

/** The options that choose where rows are loaded. */
public final class DestinationOptions {
  @Option(
      names = "--into",
      paramLabel = "DEST",
      description = "A folder, or postgresql://user@host/db. Or set destination in the config.")
  @Nullable String into;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "The files in a new folder: csv (the default) or parquet.")
  @Nullable String format;

  /** Touches nothing yet. The demo's invented rows never go to the config's destination. */
  public Optional<Destination> choose(CommandContext invocation, Config loaded) {
    boolean demo = invocation.options().demo;
    Config config = demo ? loaded.without(Settings.DESTINATION) : loaded;
    config = into == null ? config : config.with(Settings.DESTINATION, into);
    config = format == null ? config : config.with(Settings.DESTINATION_FORMAT, format);
    String place = config.find(Settings.DESTINATION).orElse(null);
    if (place == null) {
      return Optional.empty();
    }
    ProcessEnvironment process = invocation.environment();
    if (PostgresUrl.isOne(place)) {
      String schema = config.get(Settings.DESTINATION_SCHEMA);
      return Optional.of(
          new PostgresDestination(url(place), schema, process.variables(), demo, process.clock()));
    }
    FileFormat files = config.find(Settings.DESTINATION_FORMAT).map(FileFormat::of).orElse(null);
    return Optional.of(new FolderDestination(folder(place), files, demo, process.clock()));
  }

  private PostgresUrl url(String place) {
    PostgresUrl url = new PostgresUrl(place);
    if (into != null && url.holdsPassword()) {
      throw new InputException(
          "--into must not hold a password, since others can read a command line. Put it in"
              + " PGPASSWORD or ~/.pgpass, or set destination in the config.");
    }
    if (format != null) {
      throw new InputException("--format goes with a folder, not with PostgreSQL.");
    }
    return url;
  }

  /** The text is not repeated, since a mistyped URL may hold a password. */
  private static Path folder(String place) {
    if (place.startsWith("~")) {
      throw new InputException("Only a shell knows ~. Give the destination's whole path.");
    }
    try {
      Path path = Path.of(place);
      if (path.isAbsolute()
          || place.startsWith(".")
          || !Pattern.compile("[:@=]|//").matcher(place).find()) {
        return path;
      }
    } catch (InvalidPathException e) {
      // As wrong as a URL.
    }
    throw new InputException(
        "The destination is neither a folder nor a URL like postgresql://user@host/db."
            + " If it is meant as a folder, start it with ./");
  }
}
