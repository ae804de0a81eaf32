package snapchatads.support;

import java.util.Collection;
import java.util.List;

/** Something that the user gave is wrong: a setting, a file or a connection string. */
public final class InputException extends RuntimeException {
  private final List<String> problems;

  public InputException(String problem) {
    this(List.of(problem));
  }

  public InputException(List<String> problems) {
    super(String.join("\n", problems));
    this.problems = List.copyOf(problems);
  }

  public static void throwIfAny(Collection<String> problems) {
    if (!problems.isEmpty()) {
      throw new InputException(List.copyOf(problems));
    }
  }

  /** One line each, free of secrets. */
  public List<String> problems() {
    return problems;
  }
}
