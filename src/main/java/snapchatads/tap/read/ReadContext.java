package snapchatads.tap.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.SQLWarning;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import snapchatads.config.Config;
import snapchatads.config.Settings;
import snapchatads.destination.Destination;
import snapchatads.destination.RowGrid;
import snapchatads.destination.Slice;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.TimeSpan;
import snapchatads.singer.State;
import snapchatads.source.Source;
import snapchatads.source.jdbc.QueryRunner;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.StreamParent;
import snapchatads.support.InputException;
import snapchatads.tap.result.RunLog;

/**
 * What the reader of one stream under one parent works with.
 *
 * @param allowance the rows that the stream may still send, under all its parents
 * @param rows those that it has sent under this one
 * @param whole set once a slice has stood for all of the parent's rows
 */
public record ReadContext(
    Source source,
    Destination destination,
    State state,
    RunLog log,
    SelectedStream stream,
    StreamParent parent,
    AtomicLong allowance,
    AtomicLong rows,
    AtomicBoolean whole) {

  /** Under a record limit, rows that are missing have not been withdrawn, and no bookmark moves. */
  public boolean isSample() {
    return source.config().get(Settings.RECORD_LIMIT) > 0;
  }

  public JsonNode bookmark() {
    return state.bookmark(stream.id(), parent.id());
  }

  /** Whether the bookmark's rows were sent with all of these columns. */
  public boolean hasSent(List<String> columns) {
    return state.columns(bookmark()).containsAll(columns);
  }

  public void saveBookmark(ObjectNode bookmark, List<String> columns) {
    state.put(stream.id(), parent.id(), bookmark, columns);
  }

  public InputException damagedBookmark() {
    return State.damaged(stream.id(), parent.id());
  }

  public Config config() {
    return source.config();
  }

  public @Nullable String parentId() {
    return parent.kind() == StreamParent.ParentKind.NONE ? null : parent.id();
  }

  public void warn(String message) {
    log.doubt(stream.id(), parentId(), message);
  }

  public void warn(SQLWarning warning) {
    warn(String.valueOf(warning.getMessage()));
  }

  public void fail(String message) {
    log.fail(stream.id(), parentId(), message);
  }

  public SliceWriter begin(@Nullable RowGrid grid) {
    return destination.begin(new Slice(stream.schema(), parent.id(), grid));
  }

  /**
   * Writes the rows that {@code keeps} passes, within the limit, and gives the driver's warnings.
   */
  public List<SQLWarning> copy(Select query, SliceWriter writer, Select.RowFilter keeps) {
    QueryRunner.RowHandler write =
        row -> {
          if (keeps.keeps(row) && allowance.getAndDecrement() > 0) {
            writer.write(row);
            rows.incrementAndGet();
          }
          return allowance.get() > 0;
        };
    long limit = allowance.get();
    return limit <= 0 ? List.of() : source.database().read(query, limit, write);
  }

  public void finish(SliceWriter writer, List<TimeSpan> replaced) {
    writer.finish(isSample() ? List.of() : replaced);
    whole.set(!isSample() && replaced.contains(TimeSpan.ALL));
  }
}
