package snapchatads.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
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
    print("ERROR " + message);
  }

  public synchronized void print(String text) {
    if (hidingMetrics && text.startsWith("INFO METRIC: ")) {
      return;
    }
    for (String line : masked(text).split("\n", -1)) {
      String safe = HumanFormat.defuse(line.replace("\t", "    "));
      if (!holding) {
        out.print((status.isEmpty() ? "" : ERASE_LINE) + safe + "\n" + status);
      } else if (held.add(safe) && held.size() > MOST_HELD_LINES) {
        held.removeFirst();
      }
    }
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

  /** Prints nothing from now on, unless {@link #release} is called. */
  public synchronized void hold() {
    holding = true;
  }

  /** Prints the latest of the lines that were held back, and stops holding. */
  public synchronized void release() {
    holding = false;
    held.forEach(line -> out.print(line + "\n"));
    held.clear();
  }
}
