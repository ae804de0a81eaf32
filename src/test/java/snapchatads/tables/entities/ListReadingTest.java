package snapchatads.tables.entities;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static snapchatads.testkit.Scans.where;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import snapchatads.accounts.Account;
import snapchatads.tables.Split;
import snapchatads.tables.accounts.AccountResolver;
import snapchatads.tables.accounts.EntityNames;
import snapchatads.tables.accounts.Level;
import snapchatads.testkit.CannedSnap;
import snapchatads.testkit.Scans;

class ListReadingTest {
  @RegisterExtension final CannedSnap snap = new CannedSnap();

  @BeforeEach
  void adsOnThreePagesThatShifted() {
    String second = "{'id':'d2','name':'Gone','ad_squad_id':'s1','deleted':true}";
    snap.list("/adaccounts/a1/campaigns", "campaign", "{'id':'c1','name':'Spring'}");
    snap.list(
        "/adaccounts/a1/adsquads", "adsquad", "{'id':'s1','name':'Teens','campaign_id':'c1'}");
    snap.pages(
        "/adaccounts/a1/ads",
        "ads",
        "ad",
        List.of(
            List.of("{'id':'d1','ad_squad_id':'s1'}", second),
            List.of(),
            List.of(second, "{'id':'d3','ad_squad_id':'newer'}")));
  }

  @Test
  void everyAdComesOnceWithItsParents() throws Exception {
    snap.list("/adsquads/newer", "adsquad", "{'id':'newer','campaign_id':'c2'}");
    snap.list("/campaigns/c2", "campaign", "{'id':'c2','ad_account_id':'a1'}");

    assertThat(snap.scans().rows("ads"))
        .extracting("id", "ad_account_id", "campaign_id", "deleted")
        .containsExactly(
            tuple("d1", "a1", "c1", false),
            tuple("d2", "a1", "c1", true),
            tuple("d3", "a1", "c2", false));
  }

  @Test
  void adSquadsAreListedOnlyForTheCampaignColumn() throws Exception {
    assertThat(snap.scans().column("ads", "id")).hasSize(3);
    assertThat(snap.paths()).noneMatch(path -> path.contains("adsquads"));
  }

  @Test
  void tablesAndLineageShareEachPage() throws Exception {
    Scans scans = snap.scans();
    for (String table : List.of("campaigns", "ad_squads", "ads", "ads")) {
      scans.rows(table);
    }
    Account account = AccountResolver.covered(scans.scan(List.of()), Map.of()).get(0);

    EntityNames ads = EntityNames.of(scans.snapshot, account, Level.AD);

    assertThat(snap.requests).doesNotHaveDuplicates();
    assertThat(ads.ids()).containsExactlyInAnyOrder("d1", "d2", "d3");
    assertThat(ads.find("d2"))
        .isEqualTo(new EntityNames.Ancestry("Gone", "s1", "Teens", "c1", "Spring"));
    assertThat(ads.find("d3")).isEqualTo(new EntityNames.Ancestry(null, "newer", null, null, null));
    assertThat(ads.countIn("c1")).isEqualTo(2);
    assertThat(EntityNames.of(scans.snapshot, account, Level.AD_SQUAD).find("s1"))
        .isEqualTo(new EntityNames.Ancestry("Teens", null, null, "c1", "Spring"));
  }

  @Test
  void readerThatStopsAsksForNoFurtherPage() throws Exception {
    Split part = Scans.table("ads").plan(snap.scans().scan(List.of("id"))).get(0);

    assertThatThrownBy(
            () ->
                part.reader()
                    .read(
                        row -> {
                          throw new CancellationException();
                        }))
        .isInstanceOf(CancellationException.class);
    assertThat(snap.paths()).containsOnlyOnce("/adaccounts/a1/ads");
  }

  @Test
  void pageSizeIsLoweredButNeverRaisedOrAdded() throws Exception {
    snap.list("/organizations/o1/members", "member");
    snap.list("/organizations/o1/catalogs", "catalog");
    Scans scans = snap.scans("page_size", "700");
    for (String table : List.of("ad_accounts", "members", "product_catalogs")) {
      scans.rows(table);
    }

    assertThat(snap.requests)
        .containsExactly(
            "/me/organizations",
            "/organizations/o1/adaccounts?limit=700",
            "/organizations/o1/members",
            "/organizations/o1/catalogs?limit=500");
  }

  @Test
  void refusedPixelIsAWarningAndTheOthersGoOn() throws Exception {
    snap.list("/adaccounts/a1/pixels", "pixel", "{'id':'p1','name':'Shop'}", "{'id':'p2'}");
    snap.list("/adaccounts/a1/mobile_apps", "mobile_app", "{'id':'m1'}");
    snap.refuse("/pixels/p1/custom_conversions", 403);
    snap.list("/pixels/p2/custom_conversions", "custom_conversion", "{'id':'007'}");
    snap.list("/mobile_apps/m1/custom_conversions", "custom_conversion", "{'id':'8'}");
    Scans scans = snap.scans();

    assertThat(scans.rows("custom_conversions"))
        .extracting("id", "pixel_id", "mobile_app_id")
        .containsExactly(tuple("007", "p2", null), tuple("8", null, "m1"));
    assertThat(scans.warnings)
        .singleElement()
        .asString()
        .contains("pixel Shop (p1)", "account First (a1)");
  }

  @Test
  void transactionsAreAskedForByAccountWithBothTimes() throws Exception {
    snap.list("/organizations/o1/transactions", "transaction", "{'id':'t1','account_id':'a1'}");

    assertThat(snap.scans().column("transactions", "ad_account_id")).containsExactly("a1");
    assertThat(URI.create(snap.requests.get(2)).getQuery())
        .contains(
            "ad_account_id=a1", "start_time=2014-01-01T00:00:00", "end_time=2026-05-04T10:00:01");
  }

  @Test
  void countryFilterChoosesAmongThoseOfTheSetting() throws Exception {
    List<List<String>> codes = List.of(List.of("{'postalCode':'01067'}"));
    for (String country : List.of("us", "de")) {
      snap.pages(
          "/targeting/geo/" + country + "/postal_code",
          "targeting_dimensions",
          "postal_code",
          codes);
    }

    assertThat(
            snap.scans("targeting_country_codes", "us,de")
                .rows("targeting_postal_codes", where("country_code", "de", "fr", "../x")))
        .extracting("id", "name", "country_code", "targeting_group", "targeting_type")
        .containsExactly(tuple("01067", "01067", "de", "geo", "postal_code"));
    assertThat(snap.requests).containsExactly("/targeting/geo/de/postal_code?limit=10000");
  }
}
