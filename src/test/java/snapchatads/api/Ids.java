package snapchatads.api;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import snapchatads.api.error.SnapException;
import snapchatads.api.request.ItemReader;

/** Keeps the id of each item, and reports an item's {@code link} as its next_link. */
public class Ids implements ItemReader {
  public final List<String> ids = new ArrayList<>();
  public boolean discarded;

  @Override
  public String read(JsonParser parser) throws IOException, SnapException {
    String link = null;
    for (String name; (name = parser.nextFieldName()) != null; ) {
      parser.nextToken();
      switch (name) {
        case "id" -> ids.add(parser.getText());
        case "link" -> link = parser.getText();
        default -> parser.skipChildren();
      }
    }
    return link;
  }

  @Override
  public void discard() {
    discarded = true;
  }
}
