package snapchatads.tables.lists;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import snapchatads.api.request.Request;
import snapchatads.config.Settings;
import snapchatads.tables.cache.ReadCache;

/**
 * One of Snap's lists. Its path and parameters name the ids they need in braces.
 *
 * @param pageSizes null if the list takes no size
 * @param repeatedFor a further list that this one is read once for each entity of
 * @param owner the field that names the parent of an entity fetched by id; null if it cannot be
 */
public record ListEndpoint(
    String template,
    String plural,
    String singular,
    @Nullable PageSizes pageSizes,
    @Nullable Link repeatedFor,
    @Nullable Link owner,
    boolean holdsPasswords) {

  /** A parent's id column, and its list unless it is an account or an organization. */
  public record Link(String column, @Nullable ListEndpoint list) {}

  record PageSizes(int least, int most) {}

  /** The page size for lists whose maximum Snap documents. */
  public static final int LARGE_PAGES = 1000;

  /** The page size for the other lists that take one. */
  public static final int SAFE_PAGES = 500;

  /** Snap documents no smaller page for most lists. */
  private static final int SMALLEST_PAGES = 50;

  /**
   * The template may end in a query, and may hold {@code {now}}. The reply's list has the name of
   * the path's last segment, and each item that name without its final s.
   */
  public static ListEndpoint list(String template) {
    String path = template.split("\\?", -1)[0];
    String plural = path.substring(path.lastIndexOf('/') + 1);
    return list(template, plural, plural.substring(0, plural.length() - 1));
  }

  /** For a reply with other names. */
  public static ListEndpoint list(String template, String plural, String singular) {
    return new ListEndpoint(template, plural, singular, null, null, null, false);
  }

  public ListEndpoint pagesOf(int most) {
    return pagesOf(SMALLEST_PAGES, most);
  }

  public ListEndpoint pagesOf(int least, int most) {
    PageSizes sizes = new PageSizes(least, most);
    return new ListEndpoint(template, plural, singular, sizes, repeatedFor, owner, holdsPasswords);
  }

  public ListEndpoint forEach(String column, ListEndpoint parents) {
    Link link = new Link(column, parents);
    return new ListEndpoint(template, plural, singular, pageSizes, link, owner, holdsPasswords);
  }

  /** Its entities can be fetched by id, and name their account or organization in this field. */
  public ListEndpoint byId(String ownerField) {
    return byId(ownerField, null);
  }

  /** Its entities can be fetched by id, and name an entity of the given list in this field. */
  public ListEndpoint byId(String ownerField, @Nullable ListEndpoint owners) {
    Link link = new Link(ownerField, owners);
    return new ListEndpoint(
        template, plural, singular, pageSizes, repeatedFor, link, holdsPasswords);
  }

  public ListEndpoint withoutPasswords() {
    return new ListEndpoint(template, plural, singular, pageSizes, repeatedFor, owner, true);
  }

  /** The first page of the list under the given parents. */
  Request firstPage(ReadCache cache, String table, Map<String, String> ids) {
    List<String> segments = new ArrayList<>();
    for (String segment : template.split("\\?", -1)[0].substring(1).split("/", -1)) {
      segments.add(fill(segment, cache, ids));
    }
    Request request = request(cache, table, segments, ids);
    if (pageSizes == null) {
      return request;
    }
    int wished = cache.config().find(Settings.PAGE_SIZE).orElse(pageSizes.most());
    int limit = Math.max(pageSizes.least(), Math.min(pageSizes.most(), wished));
    return request.with("limit", Integer.toString(limit));
  }

  Request single(ReadCache cache, String table, String id) {
    return request(cache, table, List.of(plural, id), Map.of());
  }

  /** The parameters, with the ids still in braces. */
  public Map<String, String> parameters() {
    Map<String, String> parameters = new LinkedHashMap<>();
    int query = template.indexOf('?');
    if (query >= 0) {
      for (String pair : template.substring(query + 1).split("&", -1)) {
        int equals = pair.indexOf('=');
        parameters.put(pair.substring(0, equals), pair.substring(equals + 1));
      }
    }
    return parameters;
  }

  private Request request(
      ReadCache cache, String table, List<String> segments, Map<String, String> ids) {
    Request.Purpose purpose = new Request.Purpose(table, ids.get("ad_account_id"));
    Request request = Request.of(purpose, segments, plural, singular);
    for (Map.Entry<String, String> parameter : parameters().entrySet()) {
      request = request.with(parameter.getKey(), fill(parameter.getValue(), cache, ids));
    }
    return request;
  }

  private static String fill(String part, ReadCache cache, Map<String, String> ids) {
    if (part.equals("{now}")) {
      Instant end = cache.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(1);
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(end.atOffset(ZoneOffset.UTC));
    }
    return part.startsWith("{")
        ? Objects.requireNonNull(ids.get(part.substring(1, part.length() - 1)), part)
        : part;
  }
}
