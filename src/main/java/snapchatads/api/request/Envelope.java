package snapchatads.api.request;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.error.ReplyFields;
import snapchatads.api.error.SnapException;
import snapchatads.api.http.HttpCall.ReplyReader;

/** Reads what Snap wraps around the items of a list, in one pass and in any key order. */
public final class Envelope {
  // A row is made of an item in the heap. An item that can be split has no such limit.
  private static final int MOST_MEGABYTES_IN_ITEM = 10;
  private static final int TIMES_TO_DOUBT_NO_LIST = 2;

  private final JsonParser parser;
  private final Request request;
  private final ItemReader reader;
  private final ReplyFields fields;
  private @Nullable String flaw;
  private @Nullable String nextLink;
  private boolean hasList;
  private boolean saysSuccess;
  private boolean hasOtherData;

  private Envelope(JsonParser parser, ReplyFields fields, Request request, ItemReader reader) {
    this.parser = parser;
    this.fields = fields;
    this.request = request;
    this.reader = reader;
  }

  /** Reads the replies to one request, each into a fresh reader of items. */
  public static <R extends ItemReader> ReplyReader<Page<R>> reader(
      Request request, URI apiUrl, Supplier<R> readers) {
    boolean witnessed = request.keys().witnessed() && request.earlierPages() == null;
    AtomicInteger doubts = new AtomicInteger(witnessed ? 0 : TIMES_TO_DOUBT_NO_LIST);
    return reply -> {
      R items = readers.get();
      try (JsonParser parser = reply.parser()) {
        Envelope envelope = new Envelope(parser, reply.fields(), request, items);
        envelope.readAll();
        if (!envelope.hasList && !(envelope.isPlainSuccess() && doubts.getAndDecrement() <= 0)) {
          envelope.note("has no list \"" + request.keys().plural() + "\"");
        }
        if (envelope.flaw != null) {
          throw FailureClassifier.ofContent(envelope.flaw, reply.fields());
        }
        String link = envelope.nextLink;
        return new Page<>(items, link == null ? null : request.follow(link, apiUrl));
      } catch (Throwable failure) {
        items.discard();
        throw failure;
      }
    };
  }

  private void readAll() throws IOException, FailedAttempt {
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      note("is not a JSON object");
      return;
    }
    for (String name; (name = parser.nextFieldName()) != null; ) {
      hasOtherData |= parser.nextToken().isStructStart() && !name.equals("paging");
      if (name.equals(request.keys().plural()) && parser.isExpectedStartArrayToken()) {
        hasList = true;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          readWrapper();
        }
      } else {
        readOther(name, name.equals("request_status") || name.equals("status"), "has the status ");
      }
    }
    if (parser.nextToken() != null) {
      note("goes on after its JSON");
    }
    if (!fields.get("error_code").isEmpty()) {
      note("holds an error");
    }
  }

  // Data under another key means that we expect the wrong one, not that there is none.
  private boolean isPlainSuccess() {
    return saysSuccess && flaw == null && !hasOtherData;
  }

  private void readWrapper() throws IOException, FailedAttempt {
    boolean hasItem = false;
    if (parser.isExpectedStartObjectToken()) {
      for (String name; (name = parser.nextFieldName()) != null; ) {
        if (parser.nextToken() == JsonToken.START_OBJECT
            && name.equals(request.keys().singular())) {
          hasItem = true;
          readItem();
        } else {
          readOther(name, name.equals("sub_request_status"), "holds an item with the status ");
        }
      }
    } else {
      parser.skipChildren();
    }
    if (!hasItem) {
      note("holds an item without \"" + request.keys().singular() + "\"");
    }
  }

  private void readItem() throws IOException, FailedAttempt {
    // After a flaw the rest is read only for Snap's words about it.
    if (flaw != null) {
      parser.skipChildren();
      return;
    }
    long start = parser.currentLocation().getByteOffset();
    try {
      link(reader.read(parser));
    } catch (SnapException e) {
      throw FailureClassifier.ofItem(e, fields);
    }
    long bytes = parser.currentLocation().getByteOffset() - start;
    if (bytes > MOST_MEGABYTES_IN_ITEM << 20 && !request.isSplittable()) {
      throw FailureClassifier.pastLimit(
          "one item is larger than " + MOST_MEGABYTES_IN_ITEM + " MB", FailureClassifier.REPORT);
    }
  }

  private void readOther(String name, boolean isStatus, String ifFailed) throws IOException {
    if (isStatus) {
      saysSuccess = parser.getText().equalsIgnoreCase("SUCCESS");
      if (!saysSuccess) {
        note(ifFailed + parser.getText());
      }
      parser.skipChildren();
    } else if (name.equals("paging")) {
      readPaging();
    } else {
      fields.take(name, parser);
    }
  }

  // Paging that cannot be read must not pass for the last page.
  private void readPaging() throws IOException {
    if (parser.isExpectedStartObjectToken()) {
      for (String name; (name = parser.nextFieldName()) != null; ) {
        JsonToken value = parser.nextToken();
        if (name.equals("next_link") && value == JsonToken.VALUE_STRING) {
          link(parser.getText());
        } else if (name.equals("next_link") && value != JsonToken.VALUE_NULL) {
          note("has a next_link that is not text");
        }
        parser.skipChildren();
      }
    } else if (!parser.hasToken(JsonToken.VALUE_NULL)) {
      note("has paging that is not an object");
      parser.skipChildren();
    }
  }

  private void link(@Nullable String link) {
    if (link == null || link.isBlank()) {
      return;
    }
    if (nextLink != null && !nextLink.equals(link.strip())) {
      note("has two different next_links");
    }
    nextLink = link.strip();
  }

  private void note(String found) {
    if (flaw == null) {
      flaw = found;
    }
  }
}
