package snapchatads.tap;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.calendar.Granularity;
import snapchatads.config.Names;

/**
 * A table as the driver describes it.
 *
 * @param otherName another name that finds it
 * @param scope null if it is read in one go
 * @param stats null unless it holds stats
 */
record SourceTable(
    String name,
    @Nullable String otherName,
    String description,
    List<Field> fields,
    List<Field> keys,
    @Nullable Scope scope,
    @Nullable Stats stats,
    boolean selectedByDefault) {

  /** The table is read one parent at a time, by the column that holds the parent's id. */
  record Scope(Parent.Kind kind, Field column) {}

  /**
   * How a stats row is keyed. Keys other than these two are its dimension.
   *
   * @param start null where an entity has a single row
   */
  record Stats(Granularity granularity, Field id, @Nullable Field start) {}

  String stream() {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Whether it has a row for each hour or day, and is read window by window. */
  boolean isSeries() {
    return stats != null && stats.granularity().isSeries();
  }

  boolean isCalled(String wanted) {
    String folded = Names.fold(wanted);
    return folded.equals(Names.fold(name))
        || (otherName != null && folded.equals(Names.fold(otherName)));
  }

  /** Ignores case and underscores, so that one name serves both Snapchat Ads drivers. */
  Optional<Field> field(String wanted) {
    return fields.stream()
        .filter(field -> field.name().equals(wanted))
        .findFirst()
        .or(
            () ->
                fields.stream()
                    .filter(field -> Names.fold(field.name()).equals(Names.fold(wanted)))
                    .findFirst());
  }

  List<Field> dimension() {
    return stats == null
        ? List.of()
        : keys.stream()
            .filter(key -> !key.equals(stats.id()) && !key.equals(stats.start()))
            .toList();
  }
}
