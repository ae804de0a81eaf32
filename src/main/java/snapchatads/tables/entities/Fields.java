package snapchatads.tables.entities;

import java.util.ArrayList;
import java.util.List;
import snapchatads.tables.ColumnType;

/** One or more columns of a definition, and the words that definitions are written in. */
interface Fields {
  List<Field> fields();

  /** Several columns in a row. */
  record Group(List<Field> fields) implements Fields {}

  static Field text(String name, String description) {
    return sent(name, ColumnType.TEXT, description);
  }

  /** An array, or an object whose fields vary. */
  static Field json(String name, String description) {
    return sent(name, ColumnType.JSON, description);
  }

  static Field integer(String name, String description) {
    return sent(name, ColumnType.INTEGER, description);
  }

  static Field decimal(String name, String description) {
    return sent(name, ColumnType.DECIMAL, description);
  }

  static Field bool(String name, String description) {
    return sent(name, ColumnType.BOOLEAN, description);
  }

  static Field instant(String name, String description) {
    return sent(name, ColumnType.INSTANT, description);
  }

  /** The id of a parent that the row is listed under, whether or not Snap repeats it. */
  static Field inherited(String name, String description) {
    return new Field(name, ColumnType.TEXT, description, List.of(name), true, List.of(), null);
  }

  static Fields timestamps() {
    return group(
        instant("created_at", "When it was created."),
        instant("updated_at", "When it last changed."));
  }

  /** An object of fixed shape, whose fields become the columns {@code name__field}. */
  static Fields object(String name, Fields... members) {
    return shortened(name, name, members);
  }

  /** An object whose own name would make a column's longer than PostgreSQL's 63 characters. */
  static Fields shortened(String name, String prefix, Fields... members) {
    List<Field> fields = new ArrayList<>();
    for (Field field : group(members).fields()) {
      fields.add(field.inside(name, prefix));
    }
    return new Group(fields);
  }

  static Fields group(Fields... members) {
    List<Field> fields = new ArrayList<>();
    for (Fields member : members) {
      fields.addAll(member.fields());
    }
    return new Group(fields);
  }

  private static Field sent(String name, ColumnType type, String description) {
    return new Field(name, type, description, List.of(name), false, List.of(), null);
  }
}
