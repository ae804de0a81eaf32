package snapchatads.cli;

import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.OutputStream;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Config;
import snapchatads.config.JsonFiles;
import snapchatads.config.Settings;
import snapchatads.driver.Tables;
import snapchatads.singer.Catalog;
import snapchatads.singer.MessageWriter;
import snapchatads.singer.State;
import snapchatads.tap.Outcome;
import snapchatads.tap.Selection;
import snapchatads.tap.Sync;
import snapchatads.tap.source.Source;

/** A sync that is ready to start: its files are read, its source is open and its streams chosen. */
record Job(Invocation invocation, Config config, Source source, Selection selection, State state)
    implements AutoCloseable {

  static Job open(Invocation invocation, StreamOptions streams, @Nullable Path stateFile)
      throws SQLException {
    Config config = streams.applyTo(invocation.configWithCredentials());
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
      return new Job(
          invocation, config, source, Selection.of(source, catalog, streams.globs), state);
    } catch (Exception e) {
      source.close();
      throw e;
    }
  }

  /** A catalog made by another tap can select metrics that our tables only have on request. */
  private static Config withMetricsOf(Catalog catalog, Config config) {
    Set<String> metrics = new LinkedHashSet<>(config.get(Settings.EXTRA_METRICS));
    catalog.selectedProperties().stream().filter(Tables::isMetric).sorted().forEach(metrics::add);
    return config.with(Settings.EXTRA_METRICS, String.join(",", metrics));
  }

  Outcome sync(OutputStream out, StopSignal stopSignal) {
    Sync sync = new Sync(source, selection, state, new MessageWriter(out));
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
