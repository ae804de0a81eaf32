package snapchatads.tables.entities;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import snapchatads.api.error.SnapException;
import snapchatads.api.http.Address;
import snapchatads.api.http.HttpCall;
import snapchatads.api.request.BareObject;
import snapchatads.api.request.Request;
import snapchatads.support.NameMatcher;
import snapchatads.tables.Scan;
import snapchatads.tables.accounts.AccountList;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.ListEndpoint;

/**
 * An entity of a {@link FollowUp}, and the ways to ask Snap about it.
 *
 * @param table the table that asks
 * @param ids its own id, those above it and its labels, by column
 * @param json as Snap lists it
 */
public record AskedEntity(
    Scan scan,
    String table,
    FollowUp followUp,
    ListedUnder.ListOwner parent,
    Map<String, String> ids,
    JsonNode json) {

  public String id() {
    return Objects.requireNonNull(ids.get(followUp.column()));
  }

  public String accountId() {
    return Objects.requireNonNull(ids.get("ad_account_id"));
  }

  /** That of the account under which it is listed. */
  public ZoneId zone() throws SnapException {
    return AccountList.zone(Objects.requireNonNull(parent.item()).scalars().get("timezone"));
  }

  public CachedList list(ListEndpoint list) {
    return list(list, Map.of());
  }

  /** With values for further names in the list's braces. */
  public CachedList list(ListEndpoint list, Map<String, String> values) {
    return CachedList.ofList(scan.snapshot(), table, list, ListWalker.joined(ids, values));
  }

  /** The object that a reply has under a key. A question is posted, and changes nothing at Snap. */
  public JsonNode answer(String key, Address address, @Nullable JsonNode question)
      throws SnapException, InterruptedException {
    BareObject reader = new BareObject(key);
    HttpCall<JsonNode> call =
        question == null
            ? HttpCall.get(address, reader)
            : new HttpCall<>("POST", address, HttpCall.Payload.json(question), reader);
    return scan.snapshot().api().send(new Request.Purpose(table, accountId()), call);
  }

  public String label() {
    String kind = followUp.entities().lists().get(0).singular().replace('_', ' ');
    return NameMatcher.label(kind, json.path("name").textValue(), id());
  }
}
