package snapchatads.cli.console;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jline.utils.WCWidth;

/** Rows in aligned columns. The first rows set the widths, so any number of rows can follow. */
public final class TextTable {
  private static final int MEASURED_ROWS = 1000;

  /** A longer value is shown whole, but does not widen the other rows. */
  private static final int WIDEST_COLUMN = 60;

  private final List<Heading> headings;
  private final Consumer<String> lines;
  private final int[] widths;
  private final List<List<String>> waiting = new ArrayList<>();
  private boolean started;

  public record Heading(String name, boolean alignedRight) {}

  public static Heading left(String name) {
    return new Heading(name, false);
  }

  public static Heading right(String name) {
    return new Heading(name, true);
  }

  public TextTable(List<Heading> headings, Consumer<String> lines) {
    this.headings = headings;
    this.lines = lines;
    this.widths = new int[headings.size()];
    add(headings.stream().map(Heading::name).toArray(String[]::new));
  }

  public void add(String... cells) {
    List<String> row = new ArrayList<>(cells.length);
    for (String cell : cells) {
      row.add(HumanFormat.defuse(cell));
    }
    if (started) {
      print(row);
      return;
    }
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], Math.min(width(row.get(i)), WIDEST_COLUMN));
    }
    waiting.add(row);
    if (waiting.size() > MEASURED_ROWS) {
      flush();
    }
  }

  /** Prints the rows that are still waiting. */
  public void flush() {
    if (started) {
      return;
    }
    started = true;
    waiting.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
    waiting.forEach(this::print);
    waiting.clear();
  }

  private void print(List<String> row) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      String cell = row.get(i);
      String padding = " ".repeat(Math.max(0, widths[i] - width(cell)));
      boolean right = headings.get(i).alignedRight();
      line.append(right ? padding : cell).append(right ? cell : padding).append("  ");
    }
    lines.accept(line.toString().stripTrailing());
  }

  private static int width(String text) {
    int width = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      width += WCWidth.wcwidth(text.codePointAt(i));
    }
    return width;
  }
}
