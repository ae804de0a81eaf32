package snapchatads.tables.entities;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Scan;

/**
 * A column, and where its values come from.
 *
 * @param paths where Snap sends the value, one path for each spelling; dots divide nested names
 * @param inherited whether the value is the id of a parent that the row is listed under
 * @param inputs the columns whose values the fallback gets
 * @param fallback gives the value where there is none otherwise
 */
public record EntityColumn(
    String name,
    ColumnType type,
    String description,
    List<String> paths,
    boolean inherited,
    List<String> inputs,
    @Nullable Fallback fallback)
    implements EntityColumns {

  /**
   * Works out a value from those inputs that have one, or from the ids and parameters of the row's
   * list.
   */
  public interface Fallback {
    @Nullable Object value(Scan scan, Map<String, String> ids, Map<String, String> inputs)
        throws SnapException, InterruptedException;
  }

  @Override
  public List<EntityColumn> fields() {
    return List.of(this);
  }

  /** Snap's spellings, where they are not just the column's name. */
  public EntityColumn sentAs(String... spellings) {
    return new EntityColumn(
        name, type, description, List.of(spellings), inherited, inputs, fallback);
  }

  public EntityColumn orSentAs(String spelling) {
    return sentAs(name, spelling);
  }

  /** Snap sends no such field, or one that means something else. */
  public EntityColumn notSent() {
    return sentAs();
  }

  public EntityColumn orElse(Object value) {
    return orElse((scan, ids, input) -> value, List.of());
  }

  public EntityColumn orElse(Fallback fallback, List<String> inputs) {
    return new EntityColumn(name, type, description, paths, inherited, inputs, fallback);
  }

  /** Where Snap leaves it out, the id of the parent that the row is listed under. */
  public EntityColumn orInherited() {
    return orElse((scan, ids, input) -> ids.get(name), List.of());
  }

  public EntityColumn copyOf(String column) {
    return orElse((scan, ids, cells) -> cells.get(column), List.of(column));
  }

  EntityColumn inside(String object, String prefix) {
    List<String> nested = paths.stream().map(path -> object + "." + path).toList();
    return new EntityColumn(
        prefix + "__" + name, type, description, nested, inherited, inputs, fallback);
  }
}
