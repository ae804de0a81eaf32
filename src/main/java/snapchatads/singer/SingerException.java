package snapchatads.singer;

/** A catalog or state that cannot be used. */
public final class SingerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SingerException(String message) {
    super(message);
  }
}
