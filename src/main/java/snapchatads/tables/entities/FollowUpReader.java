package snapchatads.tables.entities;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.support.DaemonThreads;
import snapchatads.support.Parallel;
import snapchatads.tables.Split;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.ItemSpool;

/**
 * Asks about several entities side by side, and hands on the rows of one after the other. An entity
 * gives all its rows or none, and one that fails ends the read only after the others.
 */
final class FollowUpReader {
  private static final int MOST_AT_ONCE = 16;

  /** So many in a row mean that the endpoint is down, and each takes all its retries. */
  private static final int MOST_FAILURES_IN_A_ROW = 10;

  private record AwaitedRows(AskedEntity entity, Future<ItemSpool> rows) {}

  private record Unanswered(String entity, SnapException cause) {}

  private final FollowUpWalker entities;
  private final EntityRowMapper mapper;
  private final Split.RowSink rows;
  private final Queue<AwaitedRows> awaited = new ArrayDeque<>();

  // It grows as rows prove to be wanted, so that a LIMIT saves requests.
  private int atOnce = 1;
  private int refusals;
  private int failuresInARow;
  private @Nullable Unanswered firstRefused;
  private @Nullable SnapException failure;

  FollowUpReader(FollowUpWalker entities, EntityRowMapper mapper, Split.RowSink rows) {
    this.entities = entities;
    this.mapper = mapper;
    this.rows = rows;
  }

  void read() throws SnapException, InterruptedException {
    ExecutorService threads = Executors.newCachedThreadPool(DaemonThreads.named("follow-up"));
    try {
      entities.walk(
          entity -> {
            awaited.add(new AwaitedRows(entity, threads.submit(() -> ask(entity))));
            if (awaited.size() >= atOnce) {
              sendNext();
            }
          });
      while (!awaited.isEmpty()) {
        sendNext();
      }
    } finally {
      threads.shutdownNow();
    }
    if (firstRefused != null) {
      String others = refusals == 1 ? "" : " and " + (refusals - 1) + " more";
      entities.warn(firstRefused.entity() + others, firstRefused.cause());
    }
    if (failure != null) {
      throw failure;
    }
  }

  private static ItemSpool ask(AskedEntity entity) throws SnapException, InterruptedException {
    ItemSpool answer = new ItemSpool(entity.scan().snapshot(), /* holdsPasswords= */ false);
    entity.followUp().inquiry().ask(entity, answer::add);
    answer.close();
    return answer;
  }

  private void sendNext() throws SnapException, InterruptedException {
    AwaitedRows next = awaited.remove();
    atOnce = Math.min(MOST_AT_ONCE, atOnce + 1);
    try {
      send(next.entity(), next.rows().get());
      failuresInARow = 0;
    } catch (ExecutionException e) {
      if (!(Parallel.checkedCause(e) instanceof SnapException cause)) {
        throw new IllegalStateException(e);
      }
      passOver(next.entity(), cause);
    }
  }

  private void send(AskedEntity entity, ItemSpool answer)
      throws SnapException, InterruptedException {
    ListWalker.ListedVisitor sender = mapper.distinctRows(rows);
    answer.forEach(parser -> sender.visit(parser, entity.ids()));
    answer.discard();
    rows.flush();
  }

  private void passOver(AskedEntity entity, SnapException cause) throws SnapException {
    if (CachedList.isRefusal(cause)) {
      if (refusals++ == 0) {
        firstRefused = new Unanswered(entity.label(), cause);
      }
    } else if (cause.endsRun()) {
      throw cause;
    } else {
      failure = new SnapException(cause.kind(), entity.label() + ": " + cause.getMessage());
      if (++failuresInARow == MOST_FAILURES_IN_A_ROW) {
        throw failure;
      }
    }
  }
}
