package snapchatads.demo.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a list that a request's limit and cursor pick, and the link to the part after it. */
public record PageSlice<T>(List<T> items, @Nullable String nextLink) {
  private static final String CURSOR_PREFIX = "from:";

  public static <T> PageSlice<T> of(Call call, List<T> all, int limit) {
    int from = Math.min(call.has("cursor") ? offset(call.parameter("cursor")) : 0, all.size());
    int to = (int) Math.min((long) from + limit, all.size());
    String cursor = Base64.getEncoder().encodeToString((CURSOR_PREFIX + to).getBytes(UTF_8));
    return new PageSlice<>(
        all.subList(from, to),
        to < all.size()
            ? call.with("limit", String.valueOf(limit)).with("cursor", cursor).url()
            : null);
  }

  public static int limit(Call call, int least, int most, int otherwise) {
    if (!call.has("limit")) {
      return otherwise;
    }
    String text = call.parameter("limit");
    int limit = text.matches("\\d{1,9}") ? Integer.parseInt(text) : -1;
    if (limit < least || limit > most) {
      throw Refusal.badRequest("limit must be from " + least + " to " + most + ", not " + text);
    }
    return limit;
  }

  public JsonFields paging() {
    return (nextLink == null ? JsonFields.NONE : JsonFields.of("next_link", nextLink))
        .under("paging");
  }

  private static int offset(String cursor) {
    try {
      String text = new String(Base64.getDecoder().decode(cursor), UTF_8);
      if (text.matches(CURSOR_PREFIX + "\\d{1,9}")) {
        return Integer.parseInt(text.substring(CURSOR_PREFIX.length()));
      }
    } catch (IllegalArgumentException e) {
      throw Refusal.invalid("cursor", cursor);
    }
    throw Refusal.invalid("cursor", cursor);
  }
}
