package snapchatads.tap.read.table;

import java.sql.SQLWarning;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import snapchatads.confirm.SkippedRows;
import snapchatads.destination.SliceWriter;
import snapchatads.json.Json;
import snapchatads.row.StreamColumn;
import snapchatads.source.jdbc.Select;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.SourceTable;
import snapchatads.tap.read.ReadContext;
import snapchatads.tap.read.Replication;
import snapchatads.tap.read.StreamReader;

/**
 * Reads the logs of the entities that have changed. The bookmark holds each entity's version when
 * its log was read. A time in its place would lose an entity that one night's list lacked, one that
 * was deleted without a new updated_at, and one whose log failed.
 */
public record ByChangedEntity(SourceTable table, StreamColumn entity) implements Replication {
  private static final String VERSIONS = "entity_versions";

  /** A long first run keeps what it has read in steps of so many entities. */
  private static final int ENTITIES_IN_QUERY = 500;

  /**
   * @param version its fingerprint, unless the entity may still be changing
   * @param wasEmpty whether the last run found its log empty
   */
  private record DueLog(String id, @Nullable Long version, boolean wasEmpty) {}

  @Override
  public StreamReader newReader(ReadContext context) {
    return new ChangedLogsReader(context);
  }

  /** Stands for a version whose log was empty once, which is not yet believed. */
  private static long emptyOnce(long version) {
    return Fingerprints.of("empty " + version);
  }

  private final class ChangedLogsReader implements StreamReader {
    private final ReadContext context;
    private final Fingerprints bookmarked;
    private volatile @Nullable Fingerprints read;
    private volatile @Nullable SourceException failure;

    ChangedLogsReader(ReadContext context) {
      this.context = context;
      String versions = context.bookmark().path(VERSIONS).asText();
      try {
        bookmarked =
            context.hasSent(context.stream().columnNames())
                ? Fingerprints.parse(versions)
                : Fingerprints.NONE;
      } catch (IllegalArgumentException e) {
        throw context.damagedBookmark();
      }
    }

    @Override
    public List<Runnable> slices() {
      return List.of(this::read);
    }

    @Override
    public OptionalLong requestsDue() {
      return OptionalLong.of(due(unchanged -> {}).size());
    }

    private List<DueLog> due(LongConsumer unchanged) {
      List<DueLog> due = new ArrayList<>();
      Consumer<@Nullable Object[]> sort =
          row -> {
            String id = String.valueOf(row[0]);
            Long version = row[1] == null ? null : Fingerprints.of(id + " " + row[1]);
            if (version != null && bookmarked.contains(version)) {
              unchanged.accept(version);
            } else {
              due.add(
                  new DueLog(
                      id, version, version != null && bookmarked.contains(emptyOnce(version))));
            }
          };
      Select entities = context.source().dialect().loggedEntities(table, context.parent());
      try {
        context.source().database().forEach(entities, sort).forEach(context::warn);
      } catch (SourceException e) {
        throw e.unlessFatal().withoutSubject();
      }
      return due;
    }

    private void read() {
      LongStream.Builder unchanged = LongStream.builder();
      List<DueLog> due = due(unchanged);
      read = new Fingerprints(unchanged.build());
      for (int from = 0; from < due.size(); from += ENTITIES_IN_QUERY) {

        if (!read(due.subList(from, Math.min(due.size(), from + ENTITIES_IN_QUERY)))) {
          return;
        }
      }
    }

    /** Keeps the logs that came whole, even if the query fails. False if it failed without any. */
    private boolean read(List<DueLog> logs) {
      Select query =
          Select.of(table, context.stream().columns(), context.parent())
              .where(
                  entity.name(), "= ANY(?)", logs.stream().map(DueLog::id).toArray(String[]::new));
      int place = context.stream().columns().indexOf(entity);
      Deque<String> answered = new ArrayDeque<>();
      Select.RowFilter note =
          row -> {
            String id = String.valueOf(row[place]);
            return id.equals(answered.peekLast()) || answered.add(id);
          };
      boolean allAsked = false;
      boolean failed = false;
      try (SliceWriter writer = context.begin(null)) {
        try {
          List<SQLWarning> warnings = context.copy(query, writer, note);
          warnings.forEach(context::warn);
          allAsked = warnings.stream().noneMatch(SkippedRows::areNamedBy);
        } catch (SourceException e) {
          failure = e.unlessFatal();
          failed = true;
          // It may have been cut off.
          answered.pollLast();
        }
        context.finish(writer, List.of());
      }
      remember(logs, Set.copyOf(answered), allAsked);
      return !failed || !answered.isEmpty();
    }

    private void remember(List<DueLog> logs, Set<String> answered, boolean allAsked) {
      LongStream.Builder done = LongStream.builder();
      for (DueLog log : logs) {
        Long version = log.version();
        if (version != null && (allAsked || answered.contains(log.id()))) {
          done.add(log.wasEmpty() || answered.contains(log.id()) ? version : emptyOnce(version));
        }
      }
      read = Objects.requireNonNull(read).with(done.build());
    }

    @Override
    public void end() {
      SourceException cause = failure;
      if (cause != null) {
        context.fail(cause.reading(table.stream()));
      }
    }

    @Override
    public void save() {
      Fingerprints versions = read;
      if (versions != null) {
        context.saveBookmark(
            Json.object().put(VERSIONS, versions.text()), context.stream().columnNames());
      }
    }
  }
}
