package snapchatads.demo.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * One request to the simulator.
 *
 * @param path as it was sent, still encoded
 * @param parameters decoded, from the query string
 */
public record Call(
    String method,
    String origin,
    String path,
    Map<String, String> parameters,
    Headers headers,
    String body) {

  public static Call of(String origin, HttpExchange exchange) throws IOException {
    URI uri = exchange.getRequestURI();
    return new Call(
        exchange.getRequestMethod(),
        origin,
        uri.getRawPath(),
        decode(Objects.requireNonNullElse(uri.getRawQuery(), "")),
        exchange.getRequestHeaders(),
        new String(exchange.getRequestBody().readAllBytes(), UTF_8));
  }

  /** A parameter's value, or "". */
  public String parameter(String name) {
    return parameters.getOrDefault(name, "");
  }

  /** A header's first value, or "". */
  public String header(String name) {
    return Objects.requireNonNullElse(headers.getFirst(name), "");
  }

  public boolean has(String parameter) {
    return parameters.containsKey(parameter);
  }

  /** The fields of a form-encoded body. */
  public Map<String, String> form() {
    return decode(body);
  }

  public String url() {
    return origin + path + (parameters.isEmpty() ? "" : "?" + encode(parameters));
  }

  /** The decoded parts of the path, after the API's version. */
  public List<String> segments() {
    return Arrays.stream(path.split("/", -1))
        .skip(2)
        .map(segment -> URLDecoder.decode(segment.replace("+", "%2B"), UTF_8))
        .toList();
  }

  public Call with(String parameter, String value) {
    var changed = new LinkedHashMap<>(parameters);
    changed.put(parameter, value);
    return new Call(method, origin, path, changed, headers, body);
  }

  /** A parameter that takes one of a few values, of which the first is the default. */
  public String choice(String name, String... allowed) {
    String value = parameters.getOrDefault(name, allowed[0]);
    if (!Arrays.asList(allowed).contains(value)) {
      throw Refusal.invalid(name, value);
    }
    return value;
  }

  public boolean flag(String name) {
    return choice(name, "false", "true").equals("true");
  }

  /** Refuses every other parameter, so that a misspelt one cannot go unnoticed. */
  public void allowOnly(Collection<String> allowed) {
    for (String name : parameters.keySet()) {
      if (!allowed.contains(name)) {
        throw Refusal.badRequest("Parameter " + name + " is not supported on this path");
      }
    }
  }

  public static String encode(Map<String, String> fields) {
    var text = new StringJoiner("&");
    fields.forEach((name, value) -> text.add(name + "=" + URLEncoder.encode(value, UTF_8)));
    return text.toString();
  }

  public static Map<String, String> decode(String text) {
    var fields = new LinkedHashMap<String, String>();
    for (String pair : text.isEmpty() ? new String[0] : text.split("&", -1)) {
      String[] parts = pair.split("=", 2);
      try {
        String value = parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "";
        if (fields.put(parts[0], value) != null) {
          throw Refusal.badRequest("Parameter " + parts[0] + " is given twice");
        }
      } catch (IllegalArgumentException e) {
        throw Refusal.badRequest("Parameter " + parts[0] + " is not properly encoded");
      }
    }
    return fields;
  }
}
