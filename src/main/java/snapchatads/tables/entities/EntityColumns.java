package snapchatads.tables.entities;

import java.util.List;
import java.util.stream.Stream;
import snapchatads.tables.ColumnType;

/** One or more columns of a definition, and the words that definitions are written in. */
public interface EntityColumns {
  List<EntityColumn> fields();

  static EntityColumn text(String name, String description) {
    return sent(name, ColumnType.TEXT, description);
  }

  /** An array, or an object whose fields vary. */
  static EntityColumn json(String name, String description) {
    return sent(name, ColumnType.JSON, description);
  }

  static EntityColumn integer(String name, String description) {
    return sent(name, ColumnType.INTEGER, description);
  }

  static EntityColumn decimal(String name, String description) {
    return sent(name, ColumnType.DECIMAL, description);
  }

  static EntityColumn bool(String name, String description) {
    return sent(name, ColumnType.BOOLEAN, description);
  }

  static EntityColumn instant(String name, String description) {
    return sent(name, ColumnType.INSTANT, description);
  }

  /** For a day that an inquiry works out. Snap's lists have none. */
  static EntityColumn date(String name, String description) {
    return sent(name, ColumnType.DATE, description);
  }

  /** The id of a parent that the row is listed under, whether or not Snap repeats it. */
  static EntityColumn inherited(String name, String description) {
    return new EntityColumn(
        name, ColumnType.TEXT, description, List.of(name), true, List.of(), null);
  }

  static EntityColumns idAndName(String what) {
    return group(text("id", "The " + what + "'s id."), text("name", "The " + what + "'s name."));
  }

  /** What an entity of one ad account begins with. */
  static EntityColumns ofAccount(String what) {
    return group(idAndName(what), inherited("ad_account_id", "Its ad account."), timestamps());
  }

  static EntityColumns ofOrganization(String what) {
    return group(idAndName(what), inherited("organization_id", "Its organization."), timestamps());
  }

  static EntityColumns timestamps() {
    return group(
        instant("created_at", "When it was created."),
        instant("updated_at", "When it last changed."));
  }

  /** An object of fixed shape, whose fields become the columns {@code name__field}. */
  static EntityColumns object(String name, EntityColumns... members) {
    return shortened(name, name, members);
  }

  /** An object whose own name would make a column's longer than PostgreSQL's 63 characters. */
  static EntityColumns shortened(String name, String prefix, EntityColumns... members) {
    return () -> group(members).fields().stream().map(field -> field.inside(name, prefix)).toList();
  }

  static EntityColumns group(EntityColumns... members) {
    return () -> Stream.of(members).flatMap(each -> each.fields().stream()).toList();
  }

  private static EntityColumn sent(String name, ColumnType type, String description) {
    return new EntityColumn(name, type, description, List.of(name), false, List.of(), null);
  }
}
