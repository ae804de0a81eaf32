package snapchatads.tables;

import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;

/** What a table on request costs, which {@code check} tells the user before they ask for it. */
public interface RequestCost {
  /**
   * About how many requests a first sync of the account takes for the table, over all its days. It
   * is worked out from lists, and sends none of the table's own requests.
   */
  double requests(Scan scan, Account account) throws SnapException, InterruptedException;
}
