package snapchatads.config.value;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code org_account_ids}, in the shape that singer-io's tap reads.
 *
 * @param accountIds null for all of the organization's accounts; empty for none
 */
public record OrgAccounts(String organizationId, @Nullable List<String> accountIds) {
  private static final List<String> KEYS =
      List.of("organisation_id", "organization_id", "ad_accounts");
  private static final String SHAPE =
      "Write each entry as {\"organisation_id\": \"...\", \"ad_accounts\": [\"...\"]}.";

  boolean holds(String accountId) {
    return accountIds == null || accountIds.contains(accountId);
  }

  public static @Nullable List<OrgAccounts> parseAll(JsonNode value, Consumer<String> problems) {
    List<OrgAccounts> entries = new ArrayList<>();
    for (JsonNode item : JsonValues.items(value)) {
      Map<String, JsonNode> fields = JsonValues.fields(item, KEYS, problems);
      List<String> organizations = new ArrayList<>(ids(fields, "organisation_id", problems));
      organizations.addAll(ids(fields, "organization_id", problems));
      JsonNode accounts = fields.get("ad_accounts");
      if (organizations.size() != 1) {
        problems.accept(SHAPE);
      } else if (accounts == null || accounts.isNull()) {
        entries.add(new OrgAccounts(organizations.get(0), null));
      } else {
        entries.add(new OrgAccounts(organizations.get(0), ids(fields, "ad_accounts", problems)));
      }
    }
    return entries.isEmpty() ? null : List.copyOf(entries);
  }

  private static List<String> ids(
      Map<String, JsonNode> fields, String key, Consumer<String> problems) {
    return requireNonNullElse(ValueParsers.IDS.read(fields, key, problems), List.of());
  }
}
