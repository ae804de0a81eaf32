package snapchatads.source.schema;

/** A column of the source. */
public record SourceColumn(String name, ValueType type, String description) {}
