package snapchatads.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.File;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class AboutTest {
  private final ObjectMapper mapper = new ObjectMapper();

  @Test
  void jsonHasTheShapeThatMeltanoReads() throws IOException {
    JsonNode about = mapper.readTree(AboutText.json());

    assertThat(about.path("name").asText()).isEqualTo("tap-snapchat-ads");
    assertThat(about.path("capabilities"))
        .extracting(JsonNode::asText)
        .contains("catalog", "discover", "state", "about")
        .doesNotContain("properties");
    assertThat(about.at("/settings/required"))
        .extracting(JsonNode::asText)
        .containsExactly("client_id", "client_secret", "refresh_token");
    JsonNode properties = about.at("/settings/properties");
    assertThat(properties.properties())
        .filteredOn(entry -> entry.getValue().path("secret").asBoolean())
        .extracting(entry -> entry.getKey())
        .containsExactly(
            "client_secret", "refresh_token", "access_token", "destination", "jdbc_url");
    assertThat(properties.at("/lookback_days/default").intValue()).isEqualTo(28);
    assertThat(properties.has("proxy_server")).isFalse();
  }

  @Test
  void sampleAndDefaultsFitTheSchema() throws IOException {
    JsonNode settings = mapper.readTree(AboutText.json()).path("settings");
    SchemaRegistry registry = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
    Schema schema = registry.getSchema(settings);

    assertThat(schema.validate(mapper.readTree(new File("config.sample.json")))).isEmpty();
    assertThat(settings.path("properties"))
        .filteredOn(property -> property.has("default"))
        .isNotEmpty()
        .allSatisfy(p -> assertThat(registry.getSchema(p).validate(p.get("default"))).isEmpty());
  }

  @Test
  void textGivesEachSettingsDefaultAndVariable() {
    assertThat(AboutText.text())
        .startsWith("Name: tap-snapchat-ads\n")
        .containsSubsequence(
            "client_secret (string, required, secret)",
            "swipe_up_attribution_window (string)",
            "Values: 1_DAY, 7_DAY, 28_DAY",
            "Default: 28_DAY",
            "TAP_SNAPCHAT_ADS_SWIPE_UP_ATTRIBUTION_WINDOW");
  }
}
