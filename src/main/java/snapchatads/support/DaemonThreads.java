package snapchatads.support;

import java.util.concurrent.Executor;
import java.util.concurrent.ThreadFactory;

/** Threads that never keep the process, or a program that hosts the driver, alive. */
public final class DaemonThreads {
  /** A job that an interrupt ends. */
  public interface Interruptible {
    void run() throws InterruptedException;
  }

  private DaemonThreads() {}

  public static ThreadFactory named(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Runs each task on a thread of its own. */
  public static Executor each(String name) {
    return task -> named(name).newThread(task).start();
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
    Thread thread = named(name).newThread(untilInterrupted);
    thread.start();
    return thread;
  }
}
