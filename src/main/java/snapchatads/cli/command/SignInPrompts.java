package snapchatads.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import snapchatads.cli.console.Stderr;
import snapchatads.cli.context.ProcessEnvironment;
import snapchatads.support.InputException;

/** Questions on stderr and answers from stdin, be that a terminal or a script. */
record SignInPrompts(ProcessEnvironment environment, Stderr stderr, BufferedReader answers) {
  SignInPrompts(ProcessEnvironment environment, Stderr stderr) {
    this(
        environment, stderr, new BufferedReader(new InputStreamReader(environment.stdin(), UTF_8)));
  }

  String ask(String what) throws IOException {
    stderr.prompt(what + ": ");
    String answer = answers.readLine();
    if (answer == null || environment.terminal().console() == null) {
      stderr.print("");
    }
    return required(what, answer);
  }

  String askHidden(String what) throws IOException {
    Console console = environment.terminal().console();
    if (console == null) {
      return ask(what);
    }
    char[] answer = console.readPassword("%s (hidden): ", what);
    return required(what, answer == null ? null : new String(answer));
  }

  private static String required(String what, @Nullable String answer) {
    if (answer == null || answer.isBlank()) {
      throw new InputException("No answer for \"" + what + "\", so nothing was saved.");
    }
    return answer.strip();
  }

  /** Prints the address in any case, since the browser may be on another machine. */
  void show(URI page) {
    stderr.print("\n" + page + "\n");
    List<String> command = new ArrayList<>(browserCommand());
    if (command.isEmpty()) {
      return;
    }
    command.add(page.toString());
    try {
      new ProcessBuilder(command)
          .redirectOutput(Redirect.DISCARD)
          .redirectErrorStream(true)
          .start();
    } catch (IOException e) {
      stderr.print("No browser could be started. Copy the address into one.");
    }
  }

  private List<String> browserCommand() {
    Map<String, String> variables = environment.variables();
    if (environment.terminal().console() == null || variables.containsKey("SSH_CONNECTION")) {
      return List.of();
    }
    String system = System.getProperty("os.name");
    if (system.startsWith("Mac")) {
      return List.of("open");
    }
    if (system.startsWith("Windows")) {
      return List.of("rundll32", "url.dll,FileProtocolHandler");
    }
    boolean desktop = variables.containsKey("DISPLAY") || variables.containsKey("WAYLAND_DISPLAY");
    return desktop ? List.of("xdg-open") : List.of();
  }
}
