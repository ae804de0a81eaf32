package snapchatads.cli.console;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Locale;

/** Values as a person reads them, the same in every locale. */
public final class HumanFormat {
  private HumanFormat() {}

  /**
   * Spells out the characters that would move a terminal's cursor, restyle it or reorder a line.
   */
  public static String defuse(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n') {
        safe.append("\\n");
      } else if (c == '\t') {
        safe.append("\\t");
      } else if (Character.isISOControl(c) || changesLayout(c)) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /** Unicode's line separators and its overrides of the writing direction. */
  private static boolean changesLayout(char c) {
    return (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
  }

  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public static String count(long number, String noun) {
    return count(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String money(BigDecimal amount) {
    return String.format(Locale.ROOT, "%,.2f", amount);
  }

  public static String tenths(double number) {
    return String.format(Locale.ROOT, "%.1f", number);
  }

  public static String duration(Duration time) {
    if (time.toHours() > 0) {
      return time.toHours() + " h " + time.toMinutesPart() + " min";
    }
    if (time.toMinutes() > 0) {
      return time.toMinutes() + " min " + time.toSecondsPart() + " s";
    }
    return tenths(time.toMillis() / 1000.0) + " s";
  }
}
