package snapchatads.cli.command;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import snapchatads.cli.context.CommandContext;
import snapchatads.cli.context.ExitCode;
import snapchatads.support.Product;

@Command(
    description = CompletionCommand.PURPOSE,
    customSynopsis = Product.NAME + " completion",
    footer = {"", "Example:", "  source <(tap-snapchat-ads completion)"})
final class CompletionCommand implements CliCommand {
  static final String PURPOSE = "Print a script for tab completion in bash and zsh.";

  @Override
  public ExitCode run(CommandContext invocation) {
    CommandLine all = CommandParser.commandLine(new SyncCommand(), CommandParser.COMMANDS);
    invocation.stdout().println(AutoComplete.bash(Product.NAME, all));
    return ExitCode.COMPLETE;
  }
}
