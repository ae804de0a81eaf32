package snapchatads.support;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads that never keep the process, or a program that hosts the driver, alive. */
public final class DaemonThreads {
  /**
   * Starts each task at once. A thread waits a moment for another, since a new one costs more than
   * a small request.
   */
  public static final Executor POOL =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          1,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          named("snapchatads-task"));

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
