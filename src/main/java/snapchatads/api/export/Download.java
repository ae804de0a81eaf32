package snapchatads.api.export;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;
import snapchatads.api.http.Address;
import snapchatads.api.http.HttpCall;
import snapchatads.api.http.HttpReply;
import snapchatads.api.http.QueryString;
import snapchatads.api.http.Transport;
import snapchatads.api.retry.Retries;
import snapchatads.config.Config;
import snapchatads.config.Settings;

/**
 * Fetches a report's file. Its host gets no token. Whoever has the link can read the file, so no
 * message or log shows the link, or any of the file.
 */
public final class Download {
  private static final int MOST_REDIRECTS = 5;

  /** Reads a file to its end. Each attempt calls it anew. */
  public interface DownloadReader<T> {
    T read(InputStream body) throws IOException, FailedAttempt;
  }

  /** Exactly one of the two is present. */
  private record Fetched<T>(@Nullable T content, @Nullable String redirect) {}

  private Download() {}

  /** With all retries. A failure is never one that ends the run, or that excuses an account. */
  public static <T> T of(String link, Config config, DownloadReader<T> reader)
      throws SnapException, InterruptedException {
    URI target = checked(link, config.get(Settings.API_URL), config);
    for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      Fetched<T> fetched = fetch(target, config, reader);
      if (fetched.redirect == null) {
        return Objects.requireNonNull(fetched.content);
      }
      target = checked(fetched.redirect, target, config);
    }
    throw unusable("is redirected more than " + MOST_REDIRECTS + " times");
  }

  private static URI checked(String link, URI base, Config config) throws SnapException {
    URI target;
    try {
      target = base.resolve(new URI(link.strip()));
    } catch (URISyntaxException e) {
      throw unusable("is not a URL");
    }
    // Plain HTTP serves only where api_url has it, which is on this machine.
    URI api = config.get(Settings.API_URL);
    boolean likeApi =
        api.getScheme().equalsIgnoreCase(target.getScheme())
            && api.getHost().equals(target.getHost());
    if (target.getHost() == null
        || target.getRawUserInfo() != null
        || !(likeApi || "https".equalsIgnoreCase(target.getScheme()))) {
      throw unusable("is no plain https:// URL");
    }
    return target;
  }

  private static <T> Fetched<T> fetch(URI target, Config config, DownloadReader<T> reader)
      throws SnapException, InterruptedException {
    Address address = new Address(target.getRawPath(), QueryString.parse(target.getRawQuery()));
    config.secrets().add(address.toString());
    HttpCall<Fetched<T>> call = HttpCall.get(address, reply -> read(reply, reader));
    Duration timeout = config.get(Settings.REQUEST_TIMEOUT);
    try (Transport transport = new Transport(target, config)) {
      return Retries.ofOneRequest(config)
          .run(attempt -> transport.send(call, null, timeout, waited -> {}, () -> {}));
    } catch (SnapException e) {
      throw new SnapException(ErrorKind.FAILED, String.valueOf(e.getMessage()));
    }
  }

  private static <T> Fetched<T> read(HttpReply reply, DownloadReader<T> reader)
      throws FailedAttempt {
    Optional<String> location = reply.header("Location");
    if (reply.status() / 100 == 3 && location.isPresent()) {
      return new Fetched<>(null, location.get());
    } else if (!reply.isSuccess()) {
      throw FailureClassifier.ofDownload(reply.status());
    }
    try {
      return new Fetched<>(reader.read(reply.body()), null);
    } catch (IOException e) {
      // HttpClient's words can quote the body.
      throw FailureClassifier.ofFile("broke off");
    }
  }

  private static SnapException unusable(String flaw) {
    return new SnapException(
        ErrorKind.FAILED,
        "The link to Snap's report " + flaw + ". If this lasts, report it as a bug.");
  }
}
