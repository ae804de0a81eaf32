package snapchatads.tables.lists;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.api.request.ItemReader;
import snapchatads.api.request.Page;
import snapchatads.api.request.Request;
import snapchatads.json.Json;
import snapchatads.support.ValidText;
import snapchatads.tables.cache.Memo;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.cache.ReadCache.Slot;
import snapchatads.tables.cache.Spool;

/** A list's pages. Each is asked for once in a cache, when a reader first gets to it. */
public final class CachedList {
  /** Takes a parser that stands on the start of an entity, and leaves it on the end. */
  public interface Visitor {
    void visit(JsonParser parser) throws IOException, SnapException, InterruptedException;
  }

  private record Kept(Spool items, @Nullable Request next) {}

  private static final Slot<Memo.ByKey<Request, Kept>> PAGES = new Slot<>(Memo.ByKey::new);

  private final ReadCache cache;
  private final Request first;
  private final boolean holdsPasswords;

  private CachedList(ReadCache cache, Request first, boolean holdsPasswords) {
    this.cache = cache;
    this.first = first;
    this.holdsPasswords = holdsPasswords;
  }

  public static CachedList ofList(
      ReadCache cache, String table, ListEndpoint list, Map<String, String> ids) {
    return new CachedList(cache, list.firstPage(cache, table, ids), list.holdsPasswords());
  }

  static CachedList ofEntity(ReadCache cache, String table, ListEndpoint list, String id) {
    return new CachedList(cache, list.single(cache, table, id), list.holdsPasswords());
  }

  /** Snap's refusal of the first page. Other failures are thrown. */
  public Optional<SnapException> refusal() throws SnapException, InterruptedException {
    try {
      page(first);
      return Optional.empty();
    } catch (SnapException e) {
      return switch (e.kind()) {
        case FORBIDDEN, NOT_FOUND, REFUSED -> Optional.of(e);
        case CREDENTIALS, OUTAGE, TOO_LARGE, FAILED -> throw e;
      };
    }
  }

  public void forEach(Visitor visitor) throws SnapException, InterruptedException {
    Request request = first;
    while (request != null) {
      Kept page = page(request);
      try (JsonParser parser = Json.FACTORY.createParser(page.items().input())) {
        while (parser.nextToken() != null) {
          visitor.visit(parser);
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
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
    Page<Keeper> page = cache.api().get(request, Keeper::new);
    page.items().spool.close();
    return new Kept(page.items().spool, page.next());
  }

  /** All of an entity's text passes here, so every column and name made from it is valid. */
  private static final class ValidTextWriter extends JsonGeneratorDelegate {
    ValidTextWriter(JsonGenerator out) {
      super(out, false);
    }

    @Override
    public void writeFieldName(String name) throws IOException {
      super.writeFieldName(ValidText.of(name));
    }

    @Override
    public void writeString(String text) throws IOException {
      super.writeString(ValidText.of(text));
    }

    @Override
    public void writeString(char[] text, int offset, int length) throws IOException {
      writeString(new String(text, offset, length));
    }
  }

  /** Copies one attempt's entities into a spool, one after the other. */
  private final class Keeper implements ItemReader {
    private final Spool spool = cache.newSpool();

    @Override
    public @Nullable String read(JsonParser parser) throws IOException {
      try (JsonGenerator generator = new ValidTextWriter(Json.FACTORY.createGenerator(spool))) {
        generator.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
        if (holdsPasswords) {
          PasswordScrubber.copyWithout(parser, generator);
        } else {
          generator.copyCurrentStructureExact(parser);
        }
      }
      return null;
    }

    @Override
    public void discard() {
      spool.discard();
    }
  }
}
