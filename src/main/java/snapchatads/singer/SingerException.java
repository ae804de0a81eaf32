package snapchatads.singer;

/** A catalog or state that cannot be used. */
public final class SingerException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public SingerException(String message) {
    super(message);
  }

  public static SingerException damaged(String stream, String parentId) {
    return new SingerException(
        "The state's bookmark of %s for %s is damaged. Remove it, and the tap reads that anew."
            .formatted(stream, parentId));
  }
}
