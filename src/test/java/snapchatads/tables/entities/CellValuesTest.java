package snapchatads.tables.entities;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static snapchatads.testkit.Scans.where;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import snapchatads.api.error.SnapException;
import snapchatads.testkit.CannedSnap;
import snapchatads.testkit.Scans;

class CellValuesTest {
  @RegisterExtension final CannedSnap snap = new CannedSnap();

  private Map<String, Object> campaign(Scans scans, String fields) throws Exception {
    snap.list("/adaccounts/a1/campaigns", "campaign", "{'id':'c1'," + fields + "}");
    return scans.rows("campaigns").get(0);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '`',
      value = {
        "9007199254740993,9007199254740993",
        "9007199254740993.0,9007199254740993",
        "0.0,0",
        "'12',12",
        "1e3,1000",
        "-9223372036854775808,-9223372036854775808"
      })
  void integersKeepAllTheirBitsHoweverTheyAreWritten(String sent, long expected) throws Exception {
    assertThat(campaign(snap.scans(), "'daily_budget_micro':" + sent))
        .containsEntry("daily_budget_micro", expected)
        .containsEntry("other_fields", null);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "daily_budget_micro|1.5",
        "daily_budget_micro|9223372036854775808",
        "daily_budget_micro|1E+999999999",
        "daily_budget_micro|'much'",
        "daily_budget_micro|true",
        "start_time|'2026-05-04 10:00'",
        "start_time|'9999-12-31T23:00:00-05:00'",
        "start_time|1777888800000",
        "name|{'en':'Spring'}",
        "name|['Spring']"
      })
  void valueThatDoesNotFitMovesToOtherFields(String field, String sent) throws Exception {
    Scans scans = snap.scans();
    String member = "'" + field + "':" + sent;

    assertThat(campaign(scans, member))
        .containsEntry(field, null)
        .containsEntry("other_fields", "{" + member.replace('\'', '"') + "}");
    assertThat(scans.warnings)
        .singleElement()
        .asString()
        .contains(field, "campaigns", "other_fields");
  }

  @Test
  void unreadableDeletedFlagIsNotTakenForFalse() throws Exception {
    assertThat(campaign(snap.scans(), "'deleted':'yes'"))
        .containsEntry("deleted", null)
        .containsEntry("other_fields", "{\"deleted\":\"yes\"}");
  }

  @Test
  void oneWarningCoversAllRowsAndQueries() throws Exception {
    snap.list(
        "/adaccounts/a1/campaigns",
        "campaign",
        "{'id':'c1','end_time':'soon'}",
        "{'id':'c2','end_time':'late'}");
    Scans scans = snap.scans();

    scans.rows("campaigns");
    scans.rows("campaigns", where("ad_account_id", "a1"));

    assertThat(scans.warnings).hasSize(1);
  }

  @Test
  void otherFieldsIsTheSameWhicheverColumnsAreUsed() throws Exception {
    Scans scans = snap.scans();
    String others =
        "'new':[0.10],'regulations':{'newer':null},'measurement_spec':7,'end_time':'soon'";
    Map<String, Object> row =
        campaign(scans, others.replace("{", "{'restricted_delivery_signals':true,"));

    String expected = "{" + others.replace('\'', '"') + "}";
    assertThat(row)
        .containsEntry("other_fields", expected)
        .containsEntry("regulations__restricted_delivery_signals", true);
    assertThat(scans.column("campaigns", "other_fields")).containsExactly(expected);
  }

  @Test
  void unusedColumnsAreNotConverted() throws Exception {
    snap.list("/adaccounts/a1/campaigns", "campaign", "{'id':'c1','end_time':'soon'}");
    Scans scans = snap.scans();

    assertThat(scans.column("campaigns", "id")).containsExactly("c1");
    assertThat(scans.warnings).isEmpty();
  }

  @Test
  void decimalsIdsTextAndInstantsArriveExactly() throws Exception {
    String item =
        "{'id':12345678901234567890,'name':'\\t\\\\ 🎉 שלום\\n"
            + "','duration_in_seconds':0.1234567890123456789012,"
            + "'created_at':'2026-05-04T01:02:03.123456+02:00','media_usages':[{'x':1.000000000000000000001}],"
            + "'video_metadata':null}";
    snap.pages("/adaccounts/a1/media", "media", "media", List.of(List.of(item)));

    assertThat(snap.scans().rows("media").get(0))
        .containsEntry("id", "12345678901234567890")
        .containsEntry("name", "\t\\ 🎉 שלום\n")
        .containsEntry("duration_in_seconds", new BigDecimal("0.1234567890123456789012"))
        .containsEntry("created_at", Instant.parse("2026-05-03T23:02:03.123456Z"))
        .containsEntry("media_usages", "[{\"x\":1.000000000000000000001}]")
        .containsEntry("other_fields", null);
  }

  @Test
  void eitherSpellingFillsTheColumnAndAClashIsKept() throws Exception {
    snap.list(
        "/organizations/o1/fundingsources",
        "fundingsource",
        "{'id':'1','daily_spend_currency':'EUR'}",
        "{'id':'2','daily_spend_limit_currency':'USD','daily_spend_currency':'EUR'}");

    assertThat(snap.scans().rows("funding_sources"))
        .extracting("daily_spend_limit_currency", "other_fields")
        .containsExactly(tuple("EUR", null), tuple("USD", "{\"daily_spend_currency\":\"EUR\"}"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{'name':'x'}", "{'id':null}", "{'id':''}", "{'id':{}}"})
  void rowWithoutItsKeyFailsTheRead(String item) {
    snap.list("/adaccounts/a1/campaigns", "campaign", item);

    assertThatThrownBy(() -> snap.scans().column("campaigns", "name"))
        .isInstanceOf(SnapException.class)
        .hasMessageContaining("without a usable id");
  }

  @Test
  void landingUrlGivesItsTags() throws Exception {
    snap.list(
        "/adaccounts/a1/creatives",
        "creative",
        "{'id':'1','web_view_properties':{'url':'https://a.example/?xutm_source=no&utm_source=snap&utm_campaign={{campaign.name}}&utm_term=caf%C3%A9+au#utm_content=no'}}",
        "{'id':'2','collection_properties':{'web_view_properties':{'url':'https://a.example/?UTM_SOURCE=50%"
            + " off'}}}",
        "{'id':'3','deep_link_properties':{'deep_link_uri':'app://x','web_view_fallback_url':'https://a.example?utm_content=b'}}",
        "{'id':'4','web_view_properties':{'url':'https://a.example/'}}");
    List<String> tags = List.of("utm_source", "utm_campaign", "utm_term", "utm_content");

    assertThat(snap.scans().rows("creatives", tags))
        .extracting(tags.toArray(String[]::new))
        .containsExactly(
            tuple("snap", "{{campaign.name}}", "café au", null),
            tuple("50% off", null, null, null),
            tuple(null, null, null, "b"),
            tuple(null, null, null, null));
  }

  @ParameterizedTest
  @CsvSource({
    "sftp://bob:s3/cr@t@feeds.example/a.csv, sftp://bob:***@feeds.example/a.csv",
    "ftp://bob@shop.example:other@feeds.example/a.csv,"
        + " ftp://bob@shop.example:***@feeds.example/a.csv",
    "ftp://bob:12/34@feeds.example/a.csv, ftp://bob:***@feeds.example/a.csv",
    "bob:other@feeds.example/a.csv, bob:***@feeds.example/a.csv",
    "https://feeds.example/a?user=bob&Password=other&x=1,"
        + " https://feeds.example/a?user=bob&Password=***&x=1",
    "https://feeds.example/a?k=s3%2Fcr%40t, https://feeds.example/a?k=***",
    "https://feeds.example:8443/a.csv, https://feeds.example:8443/a.csv"
  })
  void feedPasswordIsGoneBeforeThePageIsKept(String url, String shown) throws Exception {
    snap.list("/organizations/o1/catalogs", "catalog", "{'id':'k1'}");
    String schedule = "{'url':'" + url + "','username':'bob','password':'s3/cr@t'}";
    snap.list(
        "/catalogs/k1/product_feeds",
        "product_feed",
        "{'id':'f1','schedule':" + schedule + ",'backups':[{'ftp_password':'s3/cr@t','n':1}]}");

    assertThat(snap.scans().rows("product_feeds").get(0))
        .containsEntry("schedule__url", shown)
        .containsEntry("schedule__username", "bob")
        .containsEntry("other_fields", "{\"backups\":[{\"n\":1}]}");
  }
}
