package snapchatads.demo.world;

import java.util.List;

/** Names that reports and targeting lists share. */
public final class Places {
  public static final int METROS = 210;
  public static final List<String> COUNTRY_CODES =
      List.of("us", "ca", "au", "gb", "no", "de", "fr", "ae");
  public static final List<String> MAKES =
      List.of("Apple", "Samsung", "Google", "Motorola", "Xiaomi", "OnePlus", "Oppo", "Nokia");

  private Places() {}

  public static List<String> states() {
    return List.of(
        """
        AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV NH NJ
        NM NY NC ND OH OK OR PA RI SC SD TN TX UT VT VA WA WV WI WY\
        """
            .split("\\s", -1));
  }
}
