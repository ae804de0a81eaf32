package snapchatads.cli.command;

import snapchatads.cli.context.CommandContext;
import snapchatads.cli.context.ExitCode;

/** What a command does once picocli has filled in its options. */
public interface CliCommand {
  /** Whatever it throws, {@link ErrorReport} turns into a message and an exit code. */
  ExitCode run(CommandContext invocation) throws Exception;
}
