package snapchatads.demo.http;

import java.io.IOException;

/** Answers requests. An IOException drops the connection. */
public interface Handler {
  SimReply answer(Call call) throws IOException;
}
