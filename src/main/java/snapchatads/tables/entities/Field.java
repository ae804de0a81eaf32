package snapchatads.tables.entities;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.api.SnapException;
import snapchatads.tables.ColumnType;
import snapchatads.tables.Snapshot;

/**
 * A column, and where its values come from.
 *
 * @param paths where Snap sends the value, one path for each spelling; dots divide nested names
 * @param inherited whether the value is the id of a parent that the row is listed under
 * @param inputs the columns whose first value the fallback gets
 * @param fallback gives the value where there is none otherwise
 */
record Field(
    String name,
    ColumnType type,
    String description,
    List<String> paths,
    boolean inherited,
    List<String> inputs,
    @Nullable Fallback fallback)
    implements Fields {

  /** Works out a value from another one, or from the ids and parameters of the row's list. */
  interface Fallback {
    @Nullable Object value(Snapshot snapshot, Map<String, String> ids, @Nullable String input)
        throws SnapException, InterruptedException;
  }

  @Override
  public List<Field> fields() {
    return List.of(this);
  }

  /** Snap's spellings, where they are not just the column's name. */
  Field sentAs(String... spellings) {
    return new Field(name, type, description, List.of(spellings), inherited, inputs, fallback);
  }

  Field orSentAs(String spelling) {
    return sentAs(name, spelling);
  }

  /** Snap sends no such field, or one that means something else. */
  Field notSent() {
    return sentAs();
  }

  Field orElse(Object value) {
    return orElse((snapshot, ids, input) -> value, List.of());
  }

  Field orElse(Fallback fallback, List<String> inputs) {
    return new Field(name, type, description, paths, inherited, inputs, fallback);
  }

  /** Where Snap leaves it out, the id of the parent that the row is listed under. */
  Field orInherited() {
    return orElse((snapshot, ids, input) -> ids.get(name), List.of());
  }

  Field copyOf(String column) {
    return orElse((snapshot, ids, input) -> input, List.of(column));
  }

  Field inside(String object, String prefix) {
    List<String> nested = new ArrayList<>();
    for (String path : paths) {
      nested.add(object + "." + path);
    }
    return new Field(prefix + "__" + name, type, description, nested, inherited, inputs, fallback);
  }
}
