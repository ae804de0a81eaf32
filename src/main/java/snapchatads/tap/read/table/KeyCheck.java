package snapchatads.tap.read.table;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import snapchatads.row.StreamColumn;
import snapchatads.row.ValueText;
import snapchatads.source.schema.SourceException;
import snapchatads.source.schema.SourceTable;

/** Refuses a row that a target would merge with another, or reject, because of its key. */
final class KeyCheck {
  private final SourceTable table;
  private final int[] places;
  private final @Nullable SeenKeys seen;

  KeyCheck(SourceTable table, List<StreamColumn> fields) {
    this.table = table;
    this.places = table.keys().stream().mapToInt(fields::indexOf).toArray();
    this.seen = table.keyIsGuessed() ? new SeenKeys() : null;
  }

  void check(@Nullable Object[] row) {
    // SQLite allows nulls even in a primary key.
    for (int place : places) {
      if (row[place] == null) {
        throw refusal("is null in a row");
      }
    }
    try {
      if (seen != null && !seen.add(text(row))) {
        throw refusal("repeats, so a target would merge rows");
      }
    } catch (IOException e) {
      throw refusal("cannot be checked for repeats (" + e.getMessage() + ")");
    }
  }

  private String text(@Nullable Object[] row) {
    StringBuilder text = new StringBuilder();
    for (int place : places) {
      Object value = row[place];
      text.append(
          value instanceof BigDecimal number
              ? number.stripTrailingZeros()
              : ValueText.of(Objects.requireNonNull(value)));
      text.append('\0');
    }
    return text.toString();
  }

  private SourceException refusal(String fault) {
    String key = table.keys().stream().map(StreamColumn::name).collect(Collectors.joining(", "));
    return new SourceException(
        table.keyIsGuessed()
            ? ("it has no key, and %s, which stands in for one, %s. Give it a primary key, or read"
                    + " a view that starts with a unique column.")
                .formatted(key, fault)
            : "its key %s %s. Give that row a key.".formatted(key, fault));
  }
}
