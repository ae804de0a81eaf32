package snapchatads.tap.source;

/** A column of the source. */
public record Field(String name, ValueType type, String description) {}
