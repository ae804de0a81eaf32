package snapchatads.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;
import snapchatads.cli.context.ExitCode;
import snapchatads.config.Setting;
import snapchatads.config.Settings;
import snapchatads.support.NameMatcher;

/** Turns arguments into the action that they ask for, and explains those that make no sense. */
public final class CommandParser {
  static final List<String> COMMANDS =
      List.of("auth", "check", "load", "query", "report", "run", "completion");

  private CommandParser() {}

  public static CliCommand parse(List<String> args, SyncCommand root) {
    ParseResult parsed = commandLine(root, args).parseArgs(args.toArray(String[]::new));
    CommandSpec command = (parsed.hasSubcommand() ? parsed.subcommand() : parsed).commandSpec();
    if (root.shared.help) {
      return context -> {
        command.usageMessage().sortOptions(false).optionListHeading("%nOptions:%n");
        context.stdout().println(command.commandLine().getUsageMessage(Ansi.OFF));
        return ExitCode.COMPLETE;
      };
    }
    for (OptionSpec option : parsed.matchedOptions()) {
      if (parsed.hasSubcommand() && option.scopeType() != CommandLine.ScopeType.INHERIT) {
        throw new ParameterException(
            command.commandLine(), option.longestName() + " cannot stand before " + command.name());
      }
    }
    return (CliCommand) command.userObject();
  }

  /** Reading a command's annotations takes time, so only those among the words are added. */
  static CommandLine commandLine(SyncCommand root, List<String> words) {
    // No option has one of the types for which picocli would load classes by reflection.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    CommandLine line = new CommandLine(root);
    for (String name : COMMANDS) {
      if (words.contains(name)) {
        line.addSubcommand(name, command(name));
      }
    }
    // Stopping at the first other word leaves a target its own options.
    CommandLine run = line.getSubcommands().get("run");
    if (run != null) {
      run.setStopAtPositional(true);
    }
    return line.setExpandAtFiles(false)
        .setPosixClusteredShortOptionsAllowed(false)
        .setCaseInsensitiveEnumValuesAllowed(true);
  }

  private static CliCommand command(String name) {
    return switch (name) {
      case "auth" -> new AuthCommand();
      case "check" -> new CheckCommand();
      case "load" -> new LoadCommand();
      case "query" -> new QueryCommand();
      case "report" -> new ReportCommand();
      case "run" -> new RunCommand();
      default -> new CompletionCommand();
    };
  }

  public static String explain(ParameterException mistake) {
    CommandSpec command = mistake.getCommandLine().getCommandSpec();
    String problem =
        mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()
            ? unknown(unmatched.getUnmatched().get(0), command)
            : Objects.requireNonNull(mistake.getMessage()) + ".";
    return problem + " See " + command.qualifiedName() + " --help.";
  }

  /** Repeats no value and no later word, since either could be a secret. */
  private static String unknown(String word, CommandSpec command) {
    if (word.startsWith("-")) {
      String name = word.split("[=\\s]", 2)[0];
      if (name.equals("--")) {
        return "A value that starts with -- needs a -- of its own before it.";
      }
      List<String> known = new ArrayList<>(command.optionsMap().keySet());
      known.removeIf(option -> !option.startsWith("--"));
      String hint = settingHint(name).orElse(NameMatcher.suggest(name, known));
      return "Unknown option " + name + "." + hint;
    }
    if (command.parent() == null) {
      return "Unknown command " + word + "." + NameMatcher.suggest(word, COMMANDS);
    }
    return "Unexpected argument " + word + ". Put quotes around a value that has spaces.";
  }

  private static Optional<String> settingHint(String option) {
    return Settings.all().stream()
        .filter(setting -> !setting.is(Setting.Trait.DRIVER_ONLY))
        .filter(setting -> NameMatcher.fold(setting.key()).equals(NameMatcher.fold(option)))
        .findAny()
        .map(
            setting ->
                " Put %s in the config, or set %s."
                    .formatted(setting.key(), setting.environmentName()));
  }
}
