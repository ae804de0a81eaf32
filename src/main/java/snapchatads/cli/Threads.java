package snapchatads.cli;

/** Side jobs that must never keep the process alive. */
final class Threads {
  private Threads() {}

  interface Job {
    void run() throws InterruptedException;
  }

  static Thread start(String name, Job job) {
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
