package snapchatads.tables;

/** One column, as SQL, the JSON schema and the reference page show it. */
public record Column(String name, ColumnType type, Role role, String description) {
  /** What a column is to its row. */
  public enum Role {
    KEY,
    VALUE,
    METRIC
  }
}
