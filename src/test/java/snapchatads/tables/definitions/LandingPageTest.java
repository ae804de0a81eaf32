package snapchatads.tables.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import snapchatads.demo.world.World;
import snapchatads.testkit.Sql;

/** The landing page columns of creatives. A dash stands for null. */
final class LandingPageTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https://Shop.Example:8443/a/b?x=1#top | https://Shop.Example:8443/a/b shop.example /a/b
          https://shop.example?next=/a | https://shop.example shop.example /
          https://shop.example#/a?b | https://shop.example shop.example /
          https://me:x@shop.example/@me | https://me:x@shop.example/@me shop.example /@me
          shop.example/sale | shop.example/sale shop.example /sale
          https://shop.example/{{ad.id}}/تخفيض | https://shop.example/{{ad.id}}/تخفيض shop.example /{{ad.id}}/تخفيض
          shop://sale/shoes | shop://sale/shoes sale /shoes
          spotify:album:1 | spotify:album:1 - -
          """)
  void aUrlHasItsParts(String url, String parts) throws SQLException {
    assertThat(read("landing_url, base_url, url_host, url_path", url, null))
        .isEqualTo(url + " " + parts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https://a.example/?utm_source=url&utm_campaign=c | utm_source=added | added c
          https://a.example/?utm_source=url | ?utm_source=&utm_campaign={{ad.id}} | url {{ad.id}}
          | utm_source=campaign.names&utm_campaign=campaign.name | campaign.names {{campaign.name}}
          https://a.example/?utm_campaign=campaign.name | | - campaign.name
          https://a.example/#a?utm_source=no | src=snap | - -
          """)
  void tagsComeFromTheParametersOrElseTheUrl(String url, String parameters, String tags)
      throws SQLException {
    assertThat(read("utm_source, utm_campaign", url, parameters)).isEqualTo(tags);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          collection_properties | {"web_view_properties":{"url":" https://a.example/c "}} | https://a.example/c
          deep_link_properties | {"deep_link_uri":"app://x","web_view_fallback_url":"https://a.example/d"} | https://a.example/d
          deep_link_properties | {"deep_link_uri":"app://x","web_view_fallback_url":""} | app://x
          ad_to_place_properties | {"place_id":"p"} | -
          """)
  void everyTypeHasItsUrlInOneColumn(String field, String json, String url) throws SQLException {
    World world = World.empty();
    world.account("a").ad("ad").partner.remove("web_view_properties").setJson(field, json);

    assertThat(read(world, "landing_url")).isEqualTo(url);
  }

  private static String read(String columns, String url, String parameters) throws SQLException {
    World world = World.empty();
    world
        .account("a")
        .ad("ad")
        .partner
        .setJson("web_view_properties", url == null ? "{}" : "{\"url\":\"" + url + "\"}")
        .set("url_macro_parameters", parameters);
    return read(world, columns);
  }

  private static String read(World world, String columns) throws SQLException {
    try (Sql sql = new Sql(world, "")) {
      List<Object> row = sql.rows("SELECT " + columns + " FROM creatives").get(0);
      return row.stream().map(cell -> Objects.toString(cell, "-")).collect(Collectors.joining(" "));
    }
  }
}
