package snapchatads.support;

/** This program's name and version. */
public final class Product {
  public static final String NAME = "tap-snapchat-ads";

  private Product() {}

  /** The version in pom.xml; a test keeps the two equal. */
  public static String version() {
    return "0.1.0";
  }
}
