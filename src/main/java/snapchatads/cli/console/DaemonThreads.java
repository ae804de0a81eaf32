package snapchatads.cli.console;

/** Side jobs that must never keep the process alive. */
public final class DaemonThreads {
  private DaemonThreads() {}

  public interface Interruptible {
    void run() throws InterruptedException;
  }

  public static Thread start(String name, Interruptible job) {
    Runnable untilInterrupted =
        () -> {
          try {
            job.run();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        };
    Thread thread = new Thread(untilInterrupted, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
