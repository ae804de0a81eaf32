package snapchatads.tap;

/** A column of the source. */
record Field(String name, ValueType type, String description) {}
