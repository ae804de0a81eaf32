package snapchatads.tables.lists;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.api.request.ItemReader;
import snapchatads.json.Json;
import snapchatads.support.ValidText;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.cache.Spool;

/** JSON objects in a row, which need not fit the heap. One thread writes and closes it. */
public final class ItemSpool implements ItemReader {
  private final Spool spool;
  private final boolean holdsPasswords;

  public ItemSpool(ReadCache cache, boolean holdsPasswords) {
    this.spool = cache.newSpool();
    this.holdsPasswords = holdsPasswords;
  }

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

  public void add(JsonNode item) {
    try (JsonParser parser = item.traverse()) {
      parser.nextToken();
      read(parser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void close() {
    spool.close();
  }

  public void forEach(CachedList.Visitor visitor) throws SnapException, InterruptedException {
    try (JsonParser parser = Json.FACTORY.createParser(spool.input())) {
      while (parser.nextToken() != null) {
        visitor.visit(parser);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void discard() {
    spool.discard();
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
}
