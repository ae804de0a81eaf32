package snapchatads.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values that must never be shown, in each form that a server may echo. Thread-safe. */
public final class Secrets {
  private static final String MASK = "***";

  /** Anything shorter occurs in ordinary words, where a mask would give it away. */
  private static final int SHORTEST = 4;

  private static final String SECRET_NAME =
      "(?i)(?:pass|pwd|secret|token|key|rtk|verifier|credential)(?![ _]?url)[\\w ]{0,20}";

  /** Where drivers' URLs keep secrets. The text is not parsed, since it may be malformed. */
  private static final List<String> PLACES_IN_URL =
      List.of(
          SECRET_NAME + "=\\s*['\"{]?([^;]+)",
          SECRET_NAME + "=\\s*['\"{]?([^;&,)'\"}\\s]+)",
          SECRET_NAME + "=([^&]+)",
          SECRET_NAME + "=\\s*'((?:[^']++|'')++)",
          SECRET_NAME + "=\\s*\"((?:[^\"]++|\"\")++)",
          SECRET_NAME + "=\\s*\\{((?:[^}]++|}})++)",
          "^(?:[\\w:]*://)?[^:/@;=]*:(?!//)([^;]+)@",
          "^jdbc:oracle:\\w+:[^/@]+/\"?([^@\"]+)");

  private final Set<String> forms = ConcurrentHashMap.newKeySet();

  public void add(String secret) {
    if (secret.length() < SHORTEST) {
      return;
    }
    String json = new String(JsonStringEncoder.getInstance().quoteAsString(secret));
    String form = URLEncoder.encode(secret, UTF_8);
    forms.addAll(List.of(secret, json, json.replace("/", "\\/"), form, form.replace("+", "%20")));
    if (form.contains("%")) {
      Matcher codes = Pattern.compile("%..").matcher(form);
      forms.add(codes.replaceAll(code -> code.group().toLowerCase(Locale.ROOT)));
    }
  }

  public static boolean isSecretName(String name) {
    return Pattern.compile(SECRET_NAME).matcher(name).find();
  }

  /** Adds the passwords, tokens and keys in a JDBC or proxy URL. */
  public void addInside(String url) {
    for (String place : PLACES_IN_URL) {
      Matcher found = Pattern.compile(place).matcher(url);
      while (found.find()) {
        String secret = found.group(1).strip();
        add(secret);
        add(secret.replace("''", "'").replace("\"\"", "\"").replace("}}", "}"));
        add(String.valueOf(decode(secret)));
      }
    }
  }

  /** Undoes percent-encoding. A plus, or a percent sign that starts no code, stands for itself. */
  public static @Nullable String decode(@Nullable String text) {
    return text == null
        ? null
        : URLDecoder.decode(
            text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  public String mask(String text) {
    // Marking first keeps secrets that overlap from leaving a part of either.
    BitSet hidden = new BitSet();
    for (String form : forms) {
      for (int at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + 1)) {
        hidden.set(at, at + form.length());
      }
    }
    StringBuilder masked = new StringBuilder();
    int shown = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(shown)) {
      masked.append(text, shown, at).append(MASK);
      shown = hidden.nextClearBit(at);
    }
    return masked.append(text, shown, text.length()).toString();
  }
}
