package snapchatads.api.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A proxy that answers every CONNECT with one status, and on 200 tunnels to one loopback port. */
final class TunnelProxy implements AutoCloseable {
  /** The lines of each CONNECT. */
  final List<List<String>> requests = new CopyOnWriteArrayList<>();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
  private final int status;
  private final int targetPort;

  TunnelProxy(int status, int targetPort) throws IOException {
    this.status = status;
    this.targetPort = targetPort;
    inBackground(
        () -> {
          while (true) {
            Socket client = listener.accept();
            inBackground(() -> serve(client));
          }
        });
  }

  int port() {
    return listener.getLocalPort();
  }

  private void serve(Socket client) throws IOException {
    try (client) {
      var head = new BufferedReader(new InputStreamReader(client.getInputStream(), ISO_8859_1));
      requests.add(head.lines().takeWhile(line -> !line.isEmpty()).toList());
      String challenge = status == 407 ? "Proxy-Authenticate: Basic realm=\"p\"\r\n" : "";
      String reply = "HTTP/1.1 " + status + " X\r\n" + challenge + "Content-Length: 0\r\n\r\n";
      client.getOutputStream().write(reply.getBytes(ISO_8859_1));
      if (status == 200) {
        try (Socket target = new Socket(InetAddress.getLoopbackAddress(), targetPort)) {
          inBackground(() -> client.getInputStream().transferTo(target.getOutputStream()));
          target.getInputStream().transferTo(client.getOutputStream());
        }
      }
    }
  }

  private interface SocketWork {
    void run() throws IOException;
  }

  private void inBackground(SocketWork work) {
    threads.execute(
        () -> {
          try {
            work.run();
          } catch (IOException closed) {
            // Closing a socket is how each task is ended.
          }
        });
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdownNow();
  }
}
