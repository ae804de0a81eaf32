package snapchatads.report;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import snapchatads.accounts.Account;
import snapchatads.support.InputException;
import snapchatads.support.NameMatcher;

/** Finds the accounts that a report is to cover, among those that the settings select. */
public final class ReportAccounts {
  private ReportAccounts() {}

  /** Those with these ids or names, or with none given, all by name. */
  public static List<Account> find(Statement statement, List<String> wanted) throws SQLException {
    List<Account> all = new ArrayList<>();
    String sql =
        "SELECT id, name, organization_id, timezone, currency FROM ad_accounts"
            + " ORDER BY LOWER(name), id";
    for (ResultSet row = statement.executeQuery(sql); row.next(); ) {
      all.add(
          new Account(
              row.getString(1),
              row.getString(2),
              row.getString(3),
              row.getString(4),
              row.getString(5),
              null));
    }
    if (all.isEmpty()) {
      throw new InputException("There is no ad account to report on. Run check to see why.");
    }
    return wanted.isEmpty() ? all : wanted.stream().map(word -> one(all, word)).distinct().toList();
  }

  private static Account one(List<Account> all, String word) {
    List<Account> found =
        all.stream()
            .filter(each -> word.equalsIgnoreCase(each.id()) || word.equalsIgnoreCase(each.name()))
            .toList();
    if (found.size() > 1) {
      throw new InputException(
          "Several accounts are called %s. Give --account the id %s."
              .formatted(
                  NameMatcher.shown(word),
                  NameMatcher.either(found.stream().map(Account::id).toList())));
    } else if (found.isEmpty()) {
      List<String> names = all.stream().map(Account::name).filter(Objects::nonNull).toList();
      throw new InputException(
          "No account that the settings select has the id or name %s.%s Run check to list them."
              .formatted(NameMatcher.shown(word), NameMatcher.suggest(word, names)));
    }
    return found.get(0);
  }
}
