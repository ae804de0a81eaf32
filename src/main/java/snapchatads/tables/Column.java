package snapchatads.tables;

/** One column, as SQL, the JSON schema and the reference page show it. */
public record Column(String name, ColumnType type, Role role, String description) {
  /** What a column is to its row. */
  public enum Role {
    KEY,
    VALUE,
    METRIC
  }

  public static Column value(String name, ColumnType type, String description) {
    return new Column(name, type, Role.VALUE, description);
  }

  public static Column text(String name, String description) {
    return value(name, ColumnType.TEXT, description);
  }
}
