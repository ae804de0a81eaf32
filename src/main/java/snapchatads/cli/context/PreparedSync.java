package snapchatads.cli.context;

import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.cli.console.StopSignal;
import snapchatads.cli.output.ProgressDisplay;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.config.value.JsonFiles;
import snapchatads.destination.Destination;
import snapchatads.destination.singer.SingerDestination;
import snapchatads.driver.schema.TableRegistry;
import snapchatads.singer.Catalog;
import snapchatads.singer.State;
import snapchatads.source.Source;
import snapchatads.tap.Sync;
import snapchatads.tap.catalog.Selection;
import snapchatads.tap.result.SyncResult;
import snapchatads.views.ReportViews;
import snapchatads.views.ViewDialect;

/** A sync that is ready to start: its files are read, its source is open and its streams chosen. */
public record PreparedSync(
    CommandContext invocation, Config config, Source source, Selection selection, State state)
    implements AutoCloseable {

  public static PreparedSync open(
      CommandContext invocation, StreamOptions streams, @Nullable Path stateFile)
      throws SQLException {
    Config config = streams.applyTo(invocation.configWithCredentials());
    streams.requireDaysInOrder(config, invocation.environment().clock().instant());
    Catalog catalog = null;
    if (streams.catalogFile != null) {
      catalog = Catalog.parse(JsonFiles.read(streams.catalogFile, "catalog"));
      config = withMetricsOf(catalog, config);
    }
    State state =
        State.parse(
            stateFile == null ? MissingNode.getInstance() : JsonFiles.readLast(stateFile, "state"));
    Source source = invocation.open(config);
    try {
      streams.requireInForce(config, source.config());
      Selection selection = Selection.of(source, catalog, streams.globs);
      selection = streams.backfill == null ? selection : selection.forBackfill();
      return new PreparedSync(invocation, config, source, selection, state);
    } catch (Exception e) {
      source.close();
      throw e;
    }
  }

  /** A catalog made by another tap can select metrics that our tables only have on request. */
  private static Config withMetricsOf(Catalog catalog, Config config) {
    Set<String> metrics = new LinkedHashSet<>(config.get(Settings.EXTRA_METRICS));
    catalog.selectedProperties().filter(TableRegistry::isMetric).sorted().forEach(metrics::add);
    return config.with(Settings.EXTRA_METRICS, String.join(",", metrics));
  }

  /** Singer messages that continue from the state file. */
  public Destination singer(OutputStream out) {
    boolean versioned =
        config.get(Settings.ACTIVATE_VERSION) && source.config().get(Settings.RECORD_LIMIT) == 0;
    return new SingerDestination(out, state, versioned ? source.now().toEpochMilli() : null);
  }

  public SyncResult sync(Destination destination, StopSignal stopSignal) {
    if (destination.changesRows()) {
      selection.keepParentColumns();
      destination.offerViews(ReportViews.all(ViewDialect.LOADED));
    }
    Sync sync = new Sync(source, selection, destination);
    stopSignal.onRaise(sync::stop);
    ProgressDisplay display =
        ProgressDisplay.start(
            sync::progress, invocation.environment().terminal(), invocation.stderr());
    try (display) {
      return sync.run();
    }
  }

  @Override
  public void close() throws SQLException {
    source.close();
  }
}
