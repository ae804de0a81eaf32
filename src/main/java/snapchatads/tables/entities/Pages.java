package snapchatads.tables.entities;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import snapchatads.api.ItemReader;
import snapchatads.api.Page;
import snapchatads.api.Request;
import snapchatads.api.SnapException;
import snapchatads.json.Json;
import snapchatads.tables.Snapshot;
import snapchatads.tables.Spool;

/** A list's pages. Each is asked for once in a snapshot, when a reader first gets to it. */
final class Pages {
  /** Takes a parser that stands on the start of an entity, and leaves it on the end. */
  interface Visitor {
    void visit(JsonParser parser) throws IOException, SnapException, InterruptedException;
  }

  private record Kept(Spool items, @Nullable Request next) {}

  private final Snapshot snapshot;
  private final Request first;
  private final boolean holdsPasswords;

  private Pages(Snapshot snapshot, Request first, boolean holdsPasswords) {
    this.snapshot = snapshot;
    this.first = first;
    this.holdsPasswords = holdsPasswords;
  }

  static Pages ofList(Snapshot snapshot, String table, Endpoint list, Map<String, String> ids) {
    return new Pages(snapshot, list.firstPage(snapshot, table, ids), list.holdsPasswords());
  }

  static Pages ofEntity(Snapshot snapshot, String table, Endpoint list, String id) {
    return new Pages(snapshot, list.single(snapshot, table, id), list.holdsPasswords());
  }

  /** Snap's refusal of the first page. Other failures are thrown. */
  Optional<SnapException> refusal() throws SnapException, InterruptedException {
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

  void forEach(Visitor visitor) throws SnapException, InterruptedException {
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
  List<Item> items() throws SnapException, InterruptedException {
    List<Item> items = new ArrayList<>();
    forEach(parser -> items.add(Item.read(parser)));
    return items;
  }

  private Kept page(Request request) throws SnapException, InterruptedException {
    return snapshot.once(
        request,
        Kept.class,
        () -> {
          Page<Keeper> page = snapshot.api().get(request, Keeper::new);
          page.items().spool.close();
          return new Kept(page.items().spool, page.next());
        });
  }

  /** Copies one attempt's entities into a spool, one after the other. */
  private final class Keeper implements ItemReader {
    private final Spool spool = snapshot.newSpool();

    @Override
    public @Nullable String read(JsonParser parser) throws IOException {
      try (JsonGenerator generator = Json.FACTORY.createGenerator(spool)) {
        generator.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
        if (holdsPasswords) {
          Passwords.copyWithout(parser, generator);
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
