package snapchatads.destination.singer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import snapchatads.destination.Destination;
import snapchatads.destination.RowGrid;
import snapchatads.destination.Slice;
import snapchatads.destination.SliceWriter;
import snapchatads.destination.StreamSchema;
import snapchatads.singer.State;

/** Singer on a stream: schemas, then records with the state between them, then the last state. */
public final class SingerDestination implements Destination {
  private record StreamOfParent(String stream, String parentId) {}

  private final MessageWriter out;
  private final State state;
  private final @Nullable Long version;
  private final Map<StreamOfParent, SentRows> ledgers = new ConcurrentHashMap<>();
  private boolean started;
  private JsonNode lastSent;

  /**
   * @param version for the records of full-table streams, if those are to be activated
   */
  public SingerDestination(OutputStream out, State state, @Nullable Long version) {
    this.out = new MessageWriter(out);
    this.state = state;
    this.version = version;
    this.lastSent = state.toJson();
  }

  @Override
  public State open(Map<StreamSchema, List<String>> parentIdsByStream) {
    parentIdsByStream.forEach((stream, ids) -> ids.forEach(id -> ledger(stream, id)));
    return state;
  }

  private SentRows ledger(StreamSchema stream, String parentId) {
    return ledgers.computeIfAbsent(
        new StreamOfParent(stream.id(), parentId),
        unused -> {
          try {
            return new SentRows(state.bookmark(stream.id(), parentId));
          } catch (IOException e) {
            throw State.damaged(stream.id(), parentId);
          }
        });
  }

  @Override
  public void prepare(StreamSchema stream) {
    started = true;
    out.schema(stream);
  }

  @Override
  public SliceWriter begin(Slice slice) {
    RecordWriter records = new RecordWriter(out, slice.stream(), version(slice.stream()));
    RowGrid grid = slice.grid();
    return grid == null
        ? records
        : new ZeroingWriter(records, grid, ledger(slice.stream(), slice.parentId()));
  }

  private @Nullable Long version(StreamSchema stream) {
    return stream.readWhole() ? version : null;
  }

  @Override
  public void expectAgain(StreamSchema stream, String parentId, LongPredicate buckets) {
    ledger(stream, parentId).keepOnly(buckets);
  }

  @Override
  public LongStream bucketsHeld(StreamSchema stream, String parentId) {
    return ledger(stream, parentId).buckets();
  }

  @Override
  public boolean changesRows() {
    return false;
  }

  @Override
  public void checkpoint() {
    JsonNode now = withLedgers();
    if (!now.equals(lastSent)) {
      out.state(now);
      lastSent = now;
    }
  }

  @Override
  public void finish(Set<StreamSchema> whole) {
    // A target drops all rows but those of the version activated, so none may be missing.
    for (StreamSchema stream : whole) {
      Long activated = version(stream);
      if (activated != null) {
        out.activateVersion(stream.name(), activated);
      }
    }
    // Where the target's output replaces the state file, silence would wipe the bookmarks.
    if (started || state.hasBookmarks()) {
      out.state(withLedgers());
    }
  }

  private JsonNode withLedgers() {
    JsonNode json = state.toJson();
    ledgers.forEach(
        (owner, ledger) -> {
          if (json.path("bookmarks").path(owner.stream()) instanceof ObjectNode parents
              && parents.path(owner.parentId()) instanceof ObjectNode bookmark) {
            parents.set(owner.parentId(), ledger.addedTo(bookmark));
          }
        });
    return json;
  }
}
