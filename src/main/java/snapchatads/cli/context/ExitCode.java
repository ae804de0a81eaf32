package snapchatads.cli.context;

/** How a command ended, as a scheduler sees it. */
public enum ExitCode {
  COMPLETE(0),
  FAILED(1),
  WRONG_INPUT(2),
  PARTIAL(3);

  public final int number;

  ExitCode(int number) {
    this.number = number;
  }
}
