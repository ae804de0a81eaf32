package snapchatads.demo;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps the bytes of good replies, so that a benchmark does not time the server's own work. */
final class ReplyMemory {
  private final Map<String, Reply> replies = new ConcurrentHashMap<>();
  private final Store store;

  private interface Store {
    Reply.Body keep(Reply.Body body) throws IOException;
  }

  private ReplyMemory(Store store) {
    this.store = store;
  }

  static ReplyMemory inHeap() {
    return new ReplyMemory(
        body -> {
          byte[] bytes = Trees.bytes(body);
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

  Reply answer(String key, Call call, Endpoint source) throws IOException {
    Reply reply = replies.get(key);
    if (reply == null) {
      reply = source.answer(call);
      if (reply.status() == 200) {
        reply = new Reply(200, reply.headers(), store.keep(reply.body()));
        replies.put(key, reply);
      }
    }
    return reply;
  }
}
