package snapchatads.api.request;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.FailedAttempt;
import snapchatads.api.error.FailureClassifier;
import snapchatads.api.error.SnapException;
import snapchatads.api.http.HttpReply;
import snapchatads.api.http.ReplyFields;

/** Reads what Snap wraps around its items, in one pass and in any key order. */
public final class Envelope {
  // A row is made of an item in the heap. An item that can be split has no such limit.
  private static final int MOST_MEGABYTES_IN_ITEM = 10;

  private final JsonParser parser;
  private final Request request;
  private final ItemReader reader;
  private final ReplyFields remarks = new ReplyFields();
  private @Nullable String flaw;
  private @Nullable String nextLink;
  private boolean hasList;
  private boolean saysSuccess;
  private boolean hasOtherData;

  private Envelope(JsonParser parser, Request request, ItemReader reader) {
    this.parser = parser;
    this.request = request;
    this.reader = reader;
  }

  /**
   * Feeds the items to the reader, and returns the link to the next page if there is one.
   *
   * @param listless counts the replies to this request that were successful and had no list
   */
  public static @Nullable String read(
      HttpReply reply, Request request, ItemReader reader, AtomicInteger listless)
      throws IOException, FailedAttempt {
    try (JsonParser parser = reply.parser()) {
      Envelope envelope = new Envelope(parser, request, reader);
      envelope.readAll();
      if (!envelope.hasList
          && !(envelope.isPlainSuccess()
              && listless.incrementAndGet() >= request.repliesToBelieveNoList())) {
        envelope.note("has no list \"" + request.pluralKey() + "\"");
      }
      if (envelope.flaw != null) {
        throw FailureClassifier.ofContent(envelope.flaw, envelope.remarks);
      }
      return envelope.nextLink;
    }
  }

  private void readAll() throws IOException, FailedAttempt {
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      note("is not a JSON object");
      return;
    }
    for (String name; (name = parser.nextFieldName()) != null; ) {
      hasOtherData |= parser.nextToken().isStructStart() && !name.equals("paging");
      if (name.equals(request.pluralKey())) {
        readList();
      } else {
        readOther(name, name.equals("request_status") || name.equals("status"), "has the status ");
      }
    }
    if (parser.nextToken() != null) {
      note("goes on after its JSON");
    }
    if (!remarks.get("error_code").isEmpty()) {
      note("holds an error");
    }
  }

  // Data under another key means that we expect the wrong one, not that there is none.
  private boolean isPlainSuccess() {
    return saysSuccess && flaw == null && !hasOtherData;
  }

  private void readList() throws IOException, FailedAttempt {
    if (request.isAboutUser() && parser.isExpectedStartObjectToken()) {
      hasList = true;
      readItem();
    } else if (parser.isExpectedStartArrayToken()) {
      hasList = true;
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        readWrapper();
      }
    } else {
      parser.skipChildren();
    }
  }

  private void readWrapper() throws IOException, FailedAttempt {
    boolean hasItem = false;
    if (parser.isExpectedStartObjectToken()) {
      for (String name; (name = parser.nextFieldName()) != null; ) {
        if (parser.nextToken() == JsonToken.START_OBJECT && name.equals(request.singularKey())) {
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
      note("holds an item without \"" + request.singularKey() + "\"");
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
      throw FailureClassifier.ofItem(e, remarks);
    }
    long bytes = parser.currentLocation().getByteOffset() - start;
    if (bytes > MOST_MEGABYTES_IN_ITEM << 20 && !request.isSplittable()) {
      throw FailureClassifier.itemTooLarge(MOST_MEGABYTES_IN_ITEM);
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
      remarks.take(name, parser);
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
