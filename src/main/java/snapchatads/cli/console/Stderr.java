package snapchatads.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import snapchatads.support.Secrets;

/**
 * The one way to stderr, for our messages, the logs, libraries and the target alike. It masks
 * secrets, defuses control characters and keeps the progress bar below the other lines.
 */
public final class Stderr {
  private static final int LONGEST_LINE = 64 * 1024;
  private static final int MOST_HELD_LINES = 500;
  private static final String ERASE_LINE = "\r\033[K";

  private final PrintStream out;
  private final List<Secrets> secrets = new ArrayList<>();
  private final Deque<String> held = new ArrayDeque<>();
  private final Set<String> heldProblems = new LinkedHashSet<>();
  private String lastProblem = "";
  private boolean holding;
  private boolean hidingMetrics;
  private String status = "";

  public Stderr(OutputStream out) {
    this.out = new PrintStream(out, true, UTF_8);
  }

  /** A way in for code that writes bytes. Each writer takes its own, so that lines stay whole. */
  public OutputStream newStream() {
    return new LineSplitter(
        LONGEST_LINE, line -> print(UTF_8.decode(line).toString().stripTrailing()));
  }

  public synchronized void mask(Secrets more) {
    secrets.add(more);
  }

  public synchronized String masked(String text) {
    String result = text;
    for (Secrets each : secrets) {
      result = each.mask(result);
    }
    return result;
  }

  public void info(String message) {
    print("INFO " + message);
  }

  public void warn(String message) {
    print("WARN " + message);
  }

  public void error(String message) {
    problem("ERROR " + message);
  }

  /**
   * Prints a line that the user must see, but not twice in a row: several threads may meet the same
   * trouble. If lines are held, it comes after all the others.
   */
  public synchronized void problem(String line) {
    if (holding) {
      heldProblems.remove(line);
      heldProblems.add(line);
    } else if (!line.equals(lastProblem)) {
      print(line);
      lastProblem = line;
    }
  }

  public synchronized void print(String text) {
    if (hidingMetrics && text.startsWith("INFO METRIC: ")) {
      return;
    }
    for (String safe : safeLines(text)) {
      if (!holding) {
        out.print((status.isEmpty() ? "" : ERASE_LINE) + safe + "\n" + status);
      } else if (held.add(safe) && held.size() > MOST_HELD_LINES) {
        held.removeFirst();
      }
    }
  }

  private List<String> safeLines(String text) {
    return Stream.of(masked(text).replace("\t", "    ").split("\n", -1))
        .map(HumanFormat::defuse)
        .toList();
  }

  /** Leaves the cursor behind the question. */
  public synchronized void prompt(String question) {
    out.print(question);
  }

  /** Replaces the line that stays at the bottom of a terminal. Empty text removes it. */
  public synchronized void status(String line) {
    if (!holding && !line.equals(status)) {
      status = line;
      out.print(ERASE_LINE + line);
    }
  }

  /** METRIC lines are for programs, and would bury what a person needs to see. */
  public synchronized void hideMetrics() {
    hidingMetrics = true;
  }

  /** Prints nothing from now on, until {@link #release} is called. */
  public synchronized void hold() {
    holding = true;
    hidingMetrics = true;
  }

  /** Prints the problems that were held back; if asked, after the latest of the other lines. */
  public synchronized void release(boolean withOtherLines) {
    List<String> problems =
        heldProblems.stream().flatMap(each -> safeLines(each).stream()).toList();
    held.removeIf(line -> !withOtherLines || problems.contains(line));
    held.addAll(problems);
    held.forEach(line -> out.print(line + "\n"));
  }
}
