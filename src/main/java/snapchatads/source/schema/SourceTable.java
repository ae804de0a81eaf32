package snapchatads.source.schema;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.Granularity;
import snapchatads.row.StreamColumn;
import snapchatads.support.NameMatcher;

/**
 * A table as the driver describes it.
 *
 * @param name unique among the source's tables, as is {@code stream}
 * @param otherName another name that finds it
 * @param keyIsGuessed the driver names no key, so rows must prove that this is one
 * @param scope {@link ParentScope#NONE} if it is read in one go
 * @param stats null unless it holds stats
 */
public record SourceTable(
    String name,
    String stream,
    @Nullable String otherName,
    SqlName place,
    String description,
    List<StreamColumn> fields,
    List<StreamColumn> keys,
    boolean keyIsGuessed,
    ParentScope scope,
    @Nullable Stats stats,
    boolean selectedByDefault,
    SyncHabits habits) {

  /**
   * What the bundled driver says of the way to sync a table.
   *
   * @param onRequest no pattern selects it, and discovery lists it only where it is named
   * @param partial its stats need not add up to the account's spend
   * @param history its rows stay true when the source forgets them
   * @param keptDays after so many the source forgets a row; 0 if that is not known
   * @param personal its rows are about people
   * @param loggedEntity names a row's entity, if rows are added only when that entity changes
   */
  public record SyncHabits(
      boolean onRequest,
      boolean partial,
      boolean history,
      int keptDays,
      boolean personal,
      @Nullable StreamColumn loggedEntity) {
    public static final SyncHabits NONE = new SyncHabits(false, false, false, 0, false, null);
  }

  public boolean onRequest() {
    return habits.onRequest();
  }

  /**
   * The table is read one parent at a time.
   *
   * @param column holds the parent's id; null if only {@link Dialect#under} can find its rows
   */
  public record ParentScope(StreamParent.ParentKind kind, @Nullable StreamColumn column) {
    public static final ParentScope NONE = new ParentScope(StreamParent.ParentKind.NONE, null);
  }

  /**
   * How a stats row is keyed. Keys other than these two are its dimension.
   *
   * @param start null where an entity has a single row
   */
  public record Stats(Granularity granularity, StreamColumn id, @Nullable StreamColumn start) {}

  /** The table that was found, if it has these columns. */
  public static SourceTable require(Optional<SourceTable> found, String name, String... columns) {
    if (found.isEmpty()) {
      throw new SourceException(
          "The driver has no table %s, which the tap needs. Remove Tables and Views from jdbc_url, or use the bundled driver."
              .formatted(name));
    }
    for (String column : columns) {
      if (found.get().field(column).isEmpty()) {
        throw new SourceException(
            "The driver's %s has no column %s, which the tap needs. Use the bundled driver."
                .formatted(name, column));
      }
    }
    return found.get();
  }

  /** Whether it has a row for each hour or day, and is read window by window. */
  public boolean isSeries() {
    return stats != null && stats.granularity().isSeries();
  }

  /**
   * Whether its rows are the parents themselves, which a user with no role in them may list too.
   */
  public boolean listsParents() {
    return keys.size() == 1 && keys.get(0).equals(scope.column());
  }

  public List<String> columnNames() {
    return fields.stream().map(StreamColumn::name).toList();
  }

  /** With a key that its rows must prove. */
  public SourceTable keyedBy(List<StreamColumn> others) {
    return new SourceTable(
        name,
        stream,
        otherName,
        place,
        description,
        fields,
        others,
        true,
        scope,
        stats,
        selectedByDefault,
        habits);
  }

  public boolean isCalled(String wanted) {
    String folded = NameMatcher.fold(wanted);
    return folded.equals(NameMatcher.fold(name))
        || (otherName != null && folded.equals(NameMatcher.fold(otherName)));
  }

  /** Ignores case and underscores, so that one name serves both Snapchat Ads drivers. */
  public Optional<StreamColumn> field(String wanted) {
    return field(fields, wanted);
  }

  public static Optional<StreamColumn> field(List<StreamColumn> fields, String wanted) {
    String folded = NameMatcher.fold(wanted);
    Stream<StreamColumn> exact = fields.stream().filter(field -> field.name().equals(wanted));
    Stream<StreamColumn> alike =
        fields.stream().filter(field -> NameMatcher.fold(field.name()).equals(folded));
    return exact.findFirst().or(alike::findFirst);
  }

  public List<StreamColumn> dimension() {
    return stats == null
        ? List.of()
        : keys.stream()
            .filter(key -> !key.equals(stats.id()) && !key.equals(stats.start()))
            .toList();
  }
}
