package snapchatads.config;

import java.util.List;

/** Something that the user gave is wrong: a setting, a file or a connection string. */
public final class ConfigException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final List<String> problems;

  public ConfigException(String problem) {
    this(List.of(problem));
  }

  public ConfigException(List<String> problems) {
    super(String.join("\n", problems));
    this.problems = List.copyOf(problems);
  }

  /** One line each, free of secrets. */
  public List<String> problems() {
    return problems;
  }
}
