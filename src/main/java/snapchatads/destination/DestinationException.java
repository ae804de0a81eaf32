package snapchatads.destination;

import org.jspecify.annotations.Nullable;

/** A destination cannot go on. The message gives the cause and the next step, and no secret. */
public final class DestinationException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DestinationException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
