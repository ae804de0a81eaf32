package snapchatads.source.schema;

/** A value that its column's type does not allow. */
public final class TypeMismatch extends Exception {
  TypeMismatch() {
    super(null, null, false, false);
  }
}
