package snapchatads.cli.console;

import java.util.ArrayList;
import java.util.List;

/** SIGTERM or Ctrl-C, for work that has to end in good order. */
public final class StopSignal {
  private final List<Runnable> listeners = new ArrayList<>();
  private boolean raised;

  /** Asks the work to stop. Returns whether there is any such work to wait for. */
  public synchronized boolean raise() {
    if (!raised) {
      raised = true;
      listeners.forEach(Runnable::run);
    }
    return !listeners.isEmpty();
  }

  /** The listener must not block. It runs at once if the signal has already come. */
  public synchronized void onRaise(Runnable listener) {
    listeners.add(listener);
    if (raised) {
      listener.run();
    }
  }
}
