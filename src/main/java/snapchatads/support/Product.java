package snapchatads.support;

/** This program's name and version. */
public final class Product {
  public static final String NAME = "tap-snapchat-ads";

  private Product() {}

  /** From our jar's manifest. Loose classes, and copies inside another's jar, have none: 0.0.0. */
  public static String version() {
    Package own = Product.class.getPackage();
    return NAME.equals(own.getImplementationTitle()) ? own.getImplementationVersion() : "0.0.0";
  }
}
