package snapchatads.cli.console;

import java.io.Console;
import org.jspecify.annotations.Nullable;

/**
 * Which of the standard streams a person is looking at.
 *
 * @param columns the width of stderr
 * @param console present if stdin and stdout are both terminals
 */
public record Terminal(boolean stdout, boolean stderr, int columns, @Nullable Console console) {
  private static final int USUAL_COLUMNS = 80;

  /** Java sees only whether there is a console; the launcher passes the rest as properties. */
  @SuppressWarnings("SystemConsoleNull")
  public static Terminal ofProcess() {
    // Otherwise Java 22 to 24 have a console even in a pipe.
    System.setProperty("jdk.console", "java.base");
    Console console = System.console();
    boolean both = console != null;
    int columns = Integer.getInteger("snapchatads.stderr.columns", 0);
    return new Terminal(
        flag("snapchatads.stdout.terminal", both),
        flag("snapchatads.stderr.terminal", both),
        columns > 0 ? columns : USUAL_COLUMNS,
        console);
  }

  private static boolean flag(String property, boolean otherwise) {
    return System.getProperty(property) == null ? otherwise : Boolean.getBoolean(property);
  }
}
