package snapchatads.testkit.snap;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.Handler;
import snapchatads.demo.http.SimReply;

/** Keeps the bytes of good replies, so that a benchmark does not time the server's own work. */
final class ReplyMemory {
  private final Map<String, SimReply> replies = new ConcurrentHashMap<>();
  private final Store store;

  private interface Store {
    SimReply.BodyWriter keep(SimReply.BodyWriter body) throws IOException;
  }

  private ReplyMemory(Store store) {
    this.store = store;
  }

  static ReplyMemory inHeap() {
    return new ReplyMemory(
        body -> {
          byte[] bytes = ReplyTrees.bytes(body);
          return out -> out.write(bytes);
        });
  }

  static ReplyMemory onDisk(Path directory) {
    return new ReplyMemory(
        body -> {
          Path file = Files.createTempFile(directory, "reply", "");
          try (OutputStream out = Files.newOutputStream(file)) {
            body.writeTo(out);
          }
          return out -> Files.copy(file, out);
        });
  }

  SimReply answer(String key, Call call, Handler source) throws IOException {
    SimReply reply = replies.get(key);
    if (reply == null) {
      reply = source.answer(call);
      if (reply.status() == 200) {
        reply = new SimReply(200, reply.headers(), store.keep(reply.body()));
        replies.put(key, reply);
      }
    }
    return reply;
  }
}
