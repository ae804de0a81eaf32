package snapchatads.source.schema;

/** A value that its column's type does not allow. */
public final class TypeMismatch extends Exception {
  private static final long serialVersionUID = 1;

  TypeMismatch() {
    super(null, null, false, false);
  }
}
