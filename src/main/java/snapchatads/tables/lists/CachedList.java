package snapchatads.tables.lists;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.api.request.Page;
import snapchatads.api.request.Request;
import snapchatads.json.Json;
import snapchatads.tables.cache.Memo;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.cache.ReadCache.Slot;

/** A list's pages. Each is asked for once in a cache, when a reader first gets to it. */
public record CachedList(ReadCache cache, Request first, boolean holdsPasswords) {
  /** Takes a parser that stands on the start of an entity, and leaves it on the end. */
  public interface Visitor {
    void visit(JsonParser parser) throws IOException, SnapException, InterruptedException;
  }

  private record Kept(ItemSpool items, @Nullable Request next) {}

  private static final Slot<Memo.ByKey<Request, Kept>> PAGES = new Slot<>(Memo.ByKey::new);

  public static CachedList ofList(
      ReadCache cache, String table, ListEndpoint list, Map<String, String> ids) {
    return new CachedList(cache, list.firstPage(cache, table, ids), list.holdsPasswords());
  }

  /** Snap's refusal of the first page. Other failures are thrown. */
  public Optional<SnapException> refusal() throws SnapException, InterruptedException {
    try {
      page(first);
      return Optional.empty();
    } catch (SnapException e) {
      if (!isRefusal(e)) {
        throw e;
      }
      return Optional.of(e);
    }
  }

  /** Whether Snap will not give this, and asking again would not help. */
  public static boolean isRefusal(SnapException failure) {
    return failure.isNoAccess() || failure.kind() == SnapException.ErrorKind.REFUSED;
  }

  public void forEach(Visitor visitor) throws SnapException, InterruptedException {
    for (Request request = first; request != null; ) {
      Kept page = page(request);
      page.items().forEach(visitor);
      request = page.next();
    }
  }

  public void forEachTree(Consumer<JsonNode> visitor) throws SnapException, InterruptedException {
    forEach(parser -> visitor.accept(Json.read(parser)));
  }

  /** Keeps nothing, for a list of which there is one for each of very many entities. */
  public void forEachUnkept(Visitor visitor) throws SnapException, InterruptedException {
    for (Request request = first; request != null; ) {
      Kept page = fetch(request);
      page.items().forEach(visitor);
      page.items().discard();
      request = page.next();
    }
  }

  /** Every entity, for lists that are short. */
  public List<RawEntity> items() throws SnapException, InterruptedException {
    List<RawEntity> items = new ArrayList<>();
    forEach(parser -> items.add(RawEntity.read(parser)));
    return items;
  }

  private Kept page(Request request) throws SnapException, InterruptedException {
    return cache.get(PAGES).get(request, () -> fetch(request));
  }

  private Kept fetch(Request request) throws SnapException, InterruptedException {
    Page<ItemSpool> page = cache.api().get(request, () -> new ItemSpool(cache, holdsPasswords));
    page.items().close();
    return new Kept(page.items(), page.next());
  }
}
