package snapchatads.tables.accounts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static snapchatads.testkit.Scans.where;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.support.InputException;
import snapchatads.tables.Filters;
import snapchatads.tables.Scan;
import snapchatads.tables.Split;
import snapchatads.testkit.CannedSnap;
import snapchatads.testkit.Scans;

class AccountsTest {
  @RegisterExtension final CannedSnap snap = new CannedSnap();

  @BeforeEach
  void twoOrganizationsThatShareAnAccount() {
    String shared = "{'id':'both','name':'Shared','organization_id':'o2'}";
    snap.list(
        "/me/organizations",
        "organization",
        "{'id':'o1','name':'One'}",
        "{'id':'o2','name':'Two'}");
    snap.list(
        "/organizations/o1/adaccounts",
        "adaccount",
        "{'id':'a1','name':'First','organization_id':'unseen'}",
        shared);
    snap.list("/organizations/o2/adaccounts", "adaccount", shared, "{'id':'a2','name':'Second'}");
  }

  private static List<Split> parts(Scans scans, Filters... filters) throws Exception {
    Map<String, Level> idColumns = Map.of("ad_account_id", Level.AD_ACCOUNT, "id", Level.AD);
    return AccountResolver.parts(
        scans.scan(List.of(), filters), idColumns, (scan, account, rows) -> {});
  }

  @Test
  void accountThatTwoOrganizationsListComesOnceUnderItsOwner() throws Exception {
    Scans scans = snap.scans();

    assertThat(scans.rows("ad_accounts"))
        .extracting("id", "organization_id", "owner_organization_id")
        .containsExactly(
            tuple("a1", "o1", "unseen"), tuple("both", "o2", "o2"), tuple("a2", "o2", null));
    assertThat(scans.column("ad_accounts", "id", where("organization_id", "o1")))
        .containsExactly("a1");
    assertThat(snap.requests).hasSize(3);
  }

  @Test
  void unselectedOrganizationIsNotAskedAndTakesNoAccountAway() throws Exception {
    Scans scans =
        snap.scans("org_account_ids", "[{\"organisation_id\":\"o1\",\"ad_accounts\":[\"both\"]}]");

    assertThat(scans.rows("ad_accounts"))
        .extracting("id", "organization_id")
        .containsExactly(tuple("both", "o1"));
    assertThat(scans.column("organizations", "id")).containsExactly("o1");
    assertThat(snap.paths()).doesNotContain("/organizations/o2/adaccounts");
    assertThat(scans.column("ad_accounts", "id", where("id", "a2"))).isEmpty();
  }

  @Test
  void onlyAccountsThatTheUserAskedForAreNamed() throws Exception {
    assertThat(parts(snap.scans("exclude_ad_account_ids", "both")))
        .extracting(Split::parent, Split::named)
        .containsExactly(tuple("account First (a1)", false), tuple("account Second (a2)", false));
    assertThat(parts(snap.scans("ad_account_ids", "a2")))
        .extracting(Split::named)
        .containsExactly(true);
  }

  @Test
  void filterStaysWithinTheSettingsAndIgnoresUnknownAccounts() throws Exception {
    assertThat(
            parts(
                snap.scans("exclude_ad_account_ids", "a1"),
                where("ad_account_id", "a1", "a2", "nobody")))
        .extracting(Split::parent, Split::named)
        .containsExactly(tuple("account Second (a2)", true));
  }

  @Test
  void settingThatNamesSomethingUnseenListsWhatIsSeen() {
    assertThatThrownBy(() -> parts(snap.scans("ad_account_ids", "a1,typo")))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("typo", "First", "Second");
    String unseen = "[{\"organisation_id\":\"typo\",\"ad_accounts\":[\"a1\"]}]";
    assertThatThrownBy(() -> parts(snap.scans("org_account_ids", unseen)))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("typo", "One", "Two");
  }

  @Test
  void forbiddenOrganizationIsAWarningUnlessTheQueryNamesIt() throws Exception {
    snap.refuse("/organizations/o2/adaccounts", 403);
    Scans scans = snap.scans();

    assertThat(scans.column("ad_accounts", "id")).containsExactly("a1", "both");
    assertThat(scans.warnings).singleElement().asString().contains("organization Two (o2)");
    assertThatThrownBy(() -> scans.rows("ad_accounts", where("organization_id", "o2")))
        .isInstanceOfSatisfying(
            SnapException.class,
            e -> assertThat(e.kind()).isEqualTo(SnapException.ErrorKind.FORBIDDEN));
  }

  @Test
  void brokenListFailsOnlyTheScansThatMayNeedIt() throws Exception {
    snap.refuse("/organizations/o2/adaccounts", 400);
    Scans scans = snap.scans("ad_account_ids", "a1,a2");

    assertThat(parts(scans, where("ad_account_id", "a1"))).hasSize(1);
    assertThat(scans.column("ad_accounts", "id", where("organization_id", "o1")))
        .containsExactly("a1");
    assertThatThrownBy(() -> parts(scans)).hasMessageContaining("organization Two (o2)");
    assertThatThrownBy(() -> parts(scans, where("ad_account_id", "a2")))
        .hasMessageContaining("organization Two (o2)");
  }

  @Test
  void adIdNarrowsToItsAccountUnlessTheFetchIsRefused() throws Exception {
    snap.list("/ads/d1", "ad", "{'id':'d1','ad_squad_id':'s1'}");
    snap.list("/adsquads/s1", "adsquad", "{'id':'s1','campaign_id':'c1'}");
    snap.list("/campaigns/c1", "campaign", "{'id':'c1','ad_account_id':'a2'}");
    Scans scans = snap.scans();

    assertThat(parts(scans, where("id", "d1")))
        .extracting(Split::parent)
        .containsExactly("account Second (a2)");
    assertThat(parts(scans, where("id", "d1", "refused"))).hasSize(3);
    assertThat(parts(snap.scans("ad_account_ids", "a1"), where("id", "d1"))).isEmpty();
  }

  @Test
  void oddOrManyIdsAreNotFetched() throws Exception {
    String[] many = IntStream.range(0, 21).mapToObj(i -> "d" + i).toArray(String[]::new);
    Scans scans = snap.scans();

    assertThat(parts(scans, where("id", many))).hasSize(3);
    assertThat(parts(scans, where("id", "../me"))).hasSize(3);
    assertThat(snap.requests).hasSize(3);
  }

  @Test
  void missingOrUnknownZoneFailsOnlyWhenItIsNeeded() throws Exception {
    snap.list(
        "/organizations/o2/adaccounts",
        "adaccount",
        "{'id':'mars','timezone':'Mars/Olympus'}",
        "{'id':'oslo','timezone':'Europe/Oslo','currency':'NOK','created_at':'2020-01-02T03:04:05.000Z'}");
    Scan scan = snap.scans("exclude_ad_account_ids", "both").scan(List.of());

    List<Account> accounts = AccountResolver.covered(scan, Map.of());

    assertThatThrownBy(() -> Account.zone(accounts.get(0).timezone(), Exception::new))
        .hasMessageContaining("no time zone");
    assertThatThrownBy(() -> Account.zone(accounts.get(1).timezone(), Exception::new))
        .hasMessageContaining("Mars/Olympus");
    assertThat(Account.zone(accounts.get(2).timezone(), Exception::new))
        .isEqualTo(ZoneId.of("Europe/Oslo"));
    assertThat(accounts.get(2))
        .extracting(Account::currency, Account::createdAt)
        .containsExactly("NOK", Instant.parse("2020-01-02T03:04:05Z"));
  }
}
