package snapchatads.acceptance.postgres;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import snapchatads.support.DaemonThreads;

/** Passes so many bytes to and from a port, and then none, with every socket left open. */
final class FreezingRelay implements AutoCloseable {
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  private final ServerSocket listener = new ServerSocket(0, 10, LOOPBACK);
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final AtomicLong bytesLeft;

  FreezingRelay(int port, long bytes) throws IOException {
    bytesLeft = new AtomicLong(bytes);
    DaemonThreads.start("relay", () -> accept(port));
  }

  int port() {
    return listener.getLocalPort();
  }

  private void accept(int port) {
    try {
      while (true) {
        Socket client = listener.accept();
        Socket server = new Socket(LOOPBACK, port);
        sockets.addAll(List.of(client, server));
        DaemonThreads.start("relay", () -> pass(client, server));
        DaemonThreads.start("relay", () -> pass(server, client));
      }
    } catch (IOException e) {
      // The relay was closed.
    }
  }

  private void pass(Socket from, Socket to) {
    byte[] bytes = new byte[8192];
    try {
      for (int n; (n = from.getInputStream().read(bytes)) >= 0 && bytesLeft.addAndGet(-n) > 0; ) {
        to.getOutputStream().write(bytes, 0, n);
      }
    } catch (IOException e) {
      // One side was closed.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : sockets) {
      socket.close();
    }
  }
}
