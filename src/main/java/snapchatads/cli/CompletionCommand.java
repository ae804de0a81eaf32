package snapchatads.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import snapchatads.config.Product;

@Command(
    description = CompletionCommand.PURPOSE,
    customSynopsis = Product.NAME + " completion",
    footer = {"", "Example:", "  source <(tap-snapchat-ads completion)"})
final class CompletionCommand implements Action {
  static final String PURPOSE = "Print a script for tab completion in bash and zsh.";

  @Override
  public ExitCode run(Invocation invocation) {
    CommandLine all = Usage.commandLine(new RootCommand(), Usage.COMMANDS);
    invocation.stdout().println(AutoComplete.bash(Product.NAME, all));
    return ExitCode.COMPLETE;
  }
}
