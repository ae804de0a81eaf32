package snapchatads.row;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Base64;

/** The standard text of a value: ISO 8601, numbers without an exponent, and Base64. */
public final class ValueText {
  private ValueText() {}

  public static String of(Object value) {
    if (value instanceof Instant instant) {
      return of(instant);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    return value instanceof byte[] bytes
        ? Base64.getEncoder().encodeToString(bytes)
        : value.toString();
  }

  /** The text of {@link Instant#toString}, whose formatter would be most of a row's cost. */
  private static String of(Instant instant) {
    if (instant.getNano() != 0) {
      return instant.toString();
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), 0, ZoneOffset.UTC);
    byte[] text = "0000-00-00T00:00:00Z".getBytes(ISO_8859_1);
    digits(time.getYear(), text, 3);
    digits(time.getMonthValue(), text, 6);
    digits(time.getDayOfMonth(), text, 9);
    digits(time.getHour(), text, 12);
    digits(time.getMinute(), text, 15);
    digits(time.getSecond(), text, 18);
    return new String(text, ISO_8859_1);
  }

  private static void digits(int number, byte[] text, int lastPlace) {
    for (int place = lastPlace, rest = number; rest > 0; place--, rest /= 10) {
      text[place] = (byte) ('0' + rest % 10);
    }
  }
}
