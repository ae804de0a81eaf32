package snapchatads.api.http;

import java.net.Socket;
import org.apache.hc.client5.http.io.ManagedHttpClientConnection;
import org.apache.hc.core5.http.config.Http1Config;
import org.apache.hc.core5.http.impl.io.DefaultBHttpClientConnection;
import org.apache.hc.core5.http.impl.io.SocketHolder;
import org.jspecify.annotations.Nullable;

/** HttpClient's own connection logs every byte, tokens too, in a host that logs at debug level. */
final class UnloggedConnection extends DefaultBHttpClientConnection
    implements ManagedHttpClientConnection {
  private static final int BUFFER_BYTES = 32 * 1024;

  UnloggedConnection() {
    super(
        Http1Config.custom()
            .setMaxLineLength(65_536)
            .setBufferSize(BUFFER_BYTES)
            .setChunkSizeHint(BUFFER_BYTES)
            .build());
  }

  @Override
  public @Nullable Socket getSocket() {
    SocketHolder holder = getSocketHolder();
    return holder == null ? null : holder.getSocket();
  }

  @Override
  public void passivate() {}

  @Override
  public void activate() {}
}
