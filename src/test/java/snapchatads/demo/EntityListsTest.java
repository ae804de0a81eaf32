package snapchatads.demo;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.demo.samples.WorldPlan;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.Oracle;
import snapchatads.testkit.snap.RawClient;

class EntityListsTest {
  private final World world = WorldPlan.demo().now("2026-04-10T15:20:00Z").build();
  private final Oracle oracle = new Oracle(world);
  @AutoClose private final Simulator simulator = Simulator.start(world);
  private final RawClient client = new RawClient(simulator.settings());

  private List<JsonNode> list(Entity owner, EntityKind kind, String query) {
    String path = "/" + owner.kind().plural + "/" + owner.id() + "/" + kind.plural + query;
    return client.items(path, kind.plural, kind.singular);
  }

  private List<JsonNode> targeting(String path, String singular) {
    return client.items("/targeting/" + path, "targeting_dimensions", singular);
  }

  private static List<String> texts(List<JsonNode> rows, String field) {
    return rows.stream().map(row -> row.path(field).asText()).toList();
  }

  @ParameterizedTest
  @EnumSource(EntityKind.class)
  void everyListHasRowsAndEveryRowIsTheOracles(EntityKind ownerKind) {
    Entity owner = world.all(ownerKind).get(0);
    if (ownerKind.hasOwnPath()) {
      assertThat(
              client.items(
                  "/" + ownerKind.plural + "/" + owner.id(), ownerKind.plural, ownerKind.singular))
          .singleElement()
          .satisfies(row -> assertThat(row.get("id").asText()).isEqualTo(owner.id()));
    }
    for (EntityKind kind : ownerKind.lists()) {
      List<JsonNode> expected = new ArrayList<>();
      for (Entity entity : oracle.entities(kind)) {
        expected.add(oracle.json(entity).without("placement_v2"));
      }
      assertThat(list(owner, kind, ""))
          .as("%s of %s", kind, owner)
          .isNotEmpty()
          .isSubsetOf(expected);
    }
  }

  @Test
  void deletedAdsComeOnlyWhenAskedFor() {
    Entity account = world.account("a");
    account.ad("live");
    account.ad("gone").delete();
    account.ad("hidden").unlist();

    assertThat(texts(list(account, EntityKind.AD, ""), "id")).containsExactly("live");
    assertThat(
            texts(list(account, EntityKind.AD, "?read_deleted_entities=true&limit=1"), "deleted"))
        .containsExactly("", "true");
    assertThat(client.get("/ads/gone").statusCode()).isEqualTo(404);
    assertThat(client.get("/ads/gone?read_deleted_entities=true").statusCode()).isEqualTo(200);
    assertThat(
            texts(
                client.items("/ads/gone/external_changelogs", "changelogs", "changelog"), "action"))
        .containsExactly("DELETED", "CREATED");
  }

  @Test
  void longListsArePagedAtAThousand() {
    IntStream.range(0, 1001).forEach(i -> world.account("a").ad("ad" + i));

    assertThat(client.pages("/adaccounts/a/ads"))
        .map(page -> page.get("ads").size())
        .containsExactly(1000, 1);
  }

  @Test
  void fieldsSetByHandArriveExactly() {
    String name = "a\t\"b\"\\ $id \uD83D\uDE00\n";
    world
        .account("a")
        .campaign("c/1 +")
        .named(name)
        .remove("status")
        .set("daily_budget_micro", 9007199254740993L)
        .setJson("regulations", "{\"x\":1.10}");

    JsonNode campaign = client.items("/campaigns/c%2F1%20+", "campaigns", "campaign").get(0);

    assertThat(campaign.get("name").asText()).isEqualTo(name);
    assertThat(campaign.has("status")).isFalse();
    assertThat(campaign.toString()).contains("9007199254740993", "{\"x\":1.10}");
  }

  @Test
  void placementAndOldTransactionsNeedTheirParameters() {
    Entity account = world.all(EntityKind.AD_ACCOUNT).get(0);

    assertThat(list(account, EntityKind.AD_SQUAD, "")).noneMatch(row -> row.has("placement_v2"));
    assertThat(list(account, EntityKind.AD_SQUAD, "?return_placement_v2=true"))
        .allMatch(row -> row.has("placement_v2"));
    assertThat(list(account.parent(), EntityKind.TRANSACTION, "")).hasSize(4);
    assertThat(list(account.parent(), EntityKind.TRANSACTION, "?start_time=2020-01-01T00:00:00"))
        .hasSize(8);
  }

  @Test
  void entitiesHoldTheKnownTraps() {
    List<Entity> accounts = world.all(EntityKind.AD_ACCOUNT);
    for (EntityKind kind : List.of(EntityKind.SEGMENT, EntityKind.PIXEL)) {
      assertThat(list(accounts.get(0), kind, ""))
          .containsAnyElementsOf(list(accounts.get(1), kind, ""));
    }
    assertThat(list(accounts.get(0), EntityKind.SEGMENT, ""))
        .anyMatch(row -> !row.has("updated_at"));
    assertThat(list(accounts.get(0), EntityKind.ROLE, "")).anyMatch(row -> !row.has("created_at"));
    assertThat(list(world.all(EntityKind.CATALOG).get(0), EntityKind.PRODUCT_FEED, ""))
        .anyMatch(row -> row.path("schedule").has("password"));
  }

  @Test
  void targetingListsHoldTheKnownTraps() {
    assertThat(texts(targeting("device/ANDROID/os_version", "os_version"), "id"))
        .containsSequence("26", "26");
    assertThat(texts(targeting("device/marketing_name", "marketing_name"), "id"))
        .hasSize(1100)
        .doesNotHaveDuplicates();
    assertThat(texts(targeting("geo/us/postal_code", "postal_code"), "postalCode"))
        .containsAnyElementsOf(texts(targeting("geo/de/postal_code", "postal_code"), "postalCode"));
    assertThat(targeting("v1/interests/shp?country_code=us", "shp"))
        .anyMatch(row -> row.has("parentId"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "demographics/age_group",
        "demographics/gender",
        "demographics/languages",
        "demographics/advanced_demographics",
        "device/connection_type",
        "device/os_type",
        "device/iOS/os_version",
        "device/carrier",
        "geo/country",
        "geo/us/region",
        "geo/us/metro",
        "geo/uk/postal_code",
        "interests/nln",
        "location/categories_loi",
        "v1/interests/scls",
        "v1/interests/vac"
      })
  void targetingListsAreServed(String path) {
    String query = path.startsWith("v1") ? "?country_code=us" : "";

    assertThat(targeting(path + query, path.substring(path.lastIndexOf('/') + 1)))
        .isNotEmpty()
        .isEqualTo(oracle.targeting(path));
  }

  @Test
  void userOrganizationsAndPixelDomainsAreServed() {
    assertThat(client.ok("/me").at("/me/email").asText()).endsWith(".example");
    assertThat(client.ok("/me/organizations").get("organizations")).hasSize(1);
    assertThat(
            client
                .ok("/pixels/" + world.all(EntityKind.PIXEL).get(0).id() + "/domains/stats")
                .findValue("domains"))
        .hasSize(2);
  }
}
