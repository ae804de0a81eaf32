package snapchatads.demo;

import java.io.IOException;

/** Answers requests. An IOException drops the connection. */
interface Endpoint {
  Reply answer(Call call) throws IOException;
}
