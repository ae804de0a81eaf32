package snapchatads.demo.world;

import java.time.ZoneId;

/**
 * Where an account advertises.
 *
 * @param percentOfDollar how many hundredths of the currency a dollar buys
 */
public record Market(String country, String currency, int percentOfDollar) {
  public static Market of(ZoneId zone) {
    return switch (zone.getId()) {
      case "Europe/London" -> new Market("gb", "GBP", 80);
      case "Europe/Berlin" -> new Market("de", "EUR", 90);
      case "Europe/Paris" -> new Market("fr", "EUR", 90);
      case "Europe/Oslo" -> new Market("no", "NOK", 1000);
      case "Asia/Dubai" -> new Market("ae", "AED", 367);
      case "Australia/Sydney" -> new Market("au", "AUD", 150);
      case "America/Toronto" -> new Market("ca", "CAD", 135);
      default -> new Market("us", "USD", 100);
    };
  }
}
