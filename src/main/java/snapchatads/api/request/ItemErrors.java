package snapchatads.api.request;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.Set;
import snapchatads.api.error.ReplyFields;
import snapchatads.api.error.SnapException;
import snapchatads.api.error.SnapException.ErrorKind;

/** Finds an error that Snap reports inside an item, where a reader expects data. */
public final class ItemErrors {
  private ItemErrors() {}

  /** Throws if this field, on whose value the parser stands, tells of an error. */
  public static void check(String name, JsonParser parser) throws IOException, SnapException {
    boolean failed =
        switch (name) {
          case "request_status", "sub_request_status" ->
              !parser.getText().equalsIgnoreCase("SUCCESS");
          case "error", "error_code", "sub_request_error_reason" ->
              !Set.of("", "null", "false", "0").contains(parser.getText());
          default -> false;
        };
    if (failed) {
      ReplyFields remarks = new ReplyFields();
      remarks.take(name, parser);
      remarks.readFields(parser);
      throw new SnapException(
          remarks.mentions("E9001") ? ErrorKind.TOO_LARGE : ErrorKind.FAILED,
          "Snap's reply holds an error inside an item" + remarks.quoted());
    }
  }
}
