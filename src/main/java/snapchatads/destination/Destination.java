package snapchatads.destination;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import snapchatads.row.ViewDefinition;
import snapchatads.singer.State;

/**
 * A place that takes a sync's rows and keeps its state. Slices are written from many threads; all
 * else is called from one. A failure is a {@link DestinationException}, and ends the run.
 */
public interface Destination {
  /**
   * Claims these streams under these parents, and gives the state to continue from. Writes nothing
   * yet. The sync puts a bookmark into that state only after the slices that it covers have
   * finished.
   */
  State open(Map<StreamSchema, List<String>> parentIdsByStream);

  /** What {@link #open} has done that the user must hear of, even in a quiet run. */
  default List<String> warnings() {
    return List.of();
  }

  /** Says that {@link #open} will follow, so that it can connect while the parents are listed. */
  default void start() {}

  /** In place of {@link #open} and all else: fails as that would, and leaves nothing behind. */
  default State tryOut(Map<StreamSchema, List<String>> parentIdsByStream) {
    return open(parentIdsByStream);
  }

  /** Views to offer, from {@link #finish} on, wherever it then holds what they need. */
  default void offerViews(List<ViewDefinition> views) {}

  /** Called for each stream once the state holds the run's plan, and before any slice. */
  void prepare(StreamSchema stream);

  SliceWriter begin(Slice slice);

  /** False if rows can only be added, so that neither labels nor their parent are of use. */
  default boolean changesRows() {
    return true;
  }

  /** Brings a parent's earlier rows up to today's names, where rows can be changed in place. */
  default void relabel(StreamSchema stream, String parentId, Labels labels) {}

  /** Says which buckets of a {@link RowGrid} later runs expect to read again. */
  default void expectAgain(StreamSchema stream, String parentId, LongPredicate buckets) {}

  /** The buckets in which it knows that it holds rows, if it keeps such a record. */
  default LongStream bucketsHeld(StreamSchema stream, String parentId) {
    return LongStream.empty();
  }

  /** A hint that the stream gets no more slices or labels, while others may still be read. */
  default void ended(StreamSchema stream) {}

  /** A chance, every few seconds, to save the state. It must never get ahead of the rows. */
  void checkpoint();

  /**
   * Makes all finished slices and the state last. Called after a failure too, even before {@link
   * #open}.
   *
   * @param whole the streams of which this run has read every row
   */
  void finish(Set<StreamSchema> whole);
}
