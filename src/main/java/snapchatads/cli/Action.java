package snapchatads.cli;

/** What a command does once picocli has filled in its options. */
interface Action {
  /** Whatever it throws, {@link Failure} turns into a message and an exit code. */
  ExitCode run(Invocation invocation) throws Exception;
}
