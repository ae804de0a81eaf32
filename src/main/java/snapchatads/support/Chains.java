package snapchatads.support;

import java.sql.SQLWarning;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Exceptions that link to one another. */
public final class Chains {
  private Chains() {}

  public static Throwable rootCause(Throwable failure) {
    return failure.getCause() == null ? failure : rootCause(failure.getCause());
  }

  public static List<SQLWarning> warnings(@Nullable SQLWarning... firsts) {
    return Stream.of(firsts)
        .flatMap(first -> Stream.iterate(first, Objects::nonNull, SQLWarning::getNextWarning))
        .toList();
  }
}
