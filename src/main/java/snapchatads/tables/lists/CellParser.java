package snapchatads.tables.lists;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;
import snapchatads.tables.ColumnType;

/** Turns plain JSON values into cells. The result is null where something would be lost. */
public final class CellParser {
  /** Far beyond real numbers, and short of those that take minutes to parse or print. */
  private static final int MOST_DIGITS = 1000;

  private static final int LAST_YEAR = 9999;

  private CellParser() {}

  public static @Nullable Object of(ColumnType type, String text) {
    return switch (type) {
      case TEXT -> text;
      case INTEGER -> integer(text);
      case DECIMAL, AMOUNT -> decimal(text);
      case BOOLEAN -> bool(text);
      case INSTANT -> instant(text);
      case DATE -> LocalDate.parse(text);
      case JSON -> throw new IllegalArgumentException(type + " is no plain entity field.");
    };
  }

  public static @Nullable Instant instant(String text) {
    try {
      OffsetDateTime time = OffsetDateTime.parse(text).withOffsetSameInstant(ZoneOffset.UTC);
      return time.getYear() >= 1 && time.getYear() <= LAST_YEAR ? time.toInstant() : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static @Nullable Boolean bool(String text) {
    boolean known = text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
    return known ? Boolean.valueOf(text) : null;
  }

  private static @Nullable Long integer(String text) {
    BigDecimal number = decimal(text);
    try {
      return number == null ? null : number.longValueExact();
    } catch (ArithmeticException e) {
      return null;
    }
  }

  private static @Nullable BigDecimal decimal(String text) {
    if (text.length() > MOST_DIGITS) {
      return null;
    }
    try {
      BigDecimal number = new BigDecimal(text);
      return Math.abs((long) number.scale()) <= MOST_DIGITS ? number : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }
}
