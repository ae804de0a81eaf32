package snapchatads.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.util.List;
import java.util.Map;

/** What one run of the {@link Tap} left behind. */
public final class TapRun {
  static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.USE_LONG_FOR_INTS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private final int exitCode;
  private final String stdout;
  private final String stderr;
  private final String summary;
  private List<JsonNode> messages;

  TapRun(int exitCode, String stdout, String stderr, String summary) {
    this.exitCode = exitCode;
    this.stdout = stdout;
    this.stderr = stderr;
    this.summary = summary;
  }

  /** Strict JSON with exact numbers. */
  public static JsonNode parse(String json) {
    return Folder.unchecked(() -> JSON.readTree(json));
  }

  public int exitCode() {
    return exitCode;
  }

  public String stdout() {
    return stdout;
  }

  /** With the log. */
  public String stderr() {
    return stderr;
  }

  /** What {@link Tap#sync} had written with --summary. */
  public JsonNode summary() {
    return parse(summary);
  }

  /** Asserts the exit code, and shows stderr if it is another. */
  public TapRun exited(int expected) {
    assertThat(exitCode).as("exit code; stderr:%n%s", stderr).isEqualTo(expected);
    return this;
  }

  public TapRun succeeded() {
    return exited(0);
  }

  /** Asserts {@link TargetRules}, for output that did not come from {@link Tap#sync}. */
  public TapRun suitsTargets() {
    TargetRules.check(this, false);
    return this;
  }

  public List<String> errors() {
    return logged("ERROR ");
  }

  public List<String> warnings() {
    return logged("WARN ");
  }

  private List<String> logged(String level) {
    return stderr
        .lines()
        .filter(line -> line.startsWith(level))
        .map(line -> line.substring(level.length()))
        .toList();
  }

  /** The whole lines of stdout. One that a kill cut off is left out. */
  public List<JsonNode> messages() {
    if (messages == null) {
      messages =
          stdout.substring(0, stdout.lastIndexOf('\n') + 1).lines().map(TapRun::parse).toList();
    }
    return messages;
  }

  public List<JsonNode> messages(String type) {
    return messages().stream()
        .filter(message -> message.path("type").asText().equals(type))
        .toList();
  }

  /** The streams that got a SCHEMA, in order. */
  public List<String> streams() {
    return messages("SCHEMA").stream()
        .map(message -> message.get("stream").asText())
        .distinct()
        .toList();
  }

  /** The stream's whole SCHEMA message. */
  public JsonNode schema(String stream) {
    assertThat(streams()).as("streams; stderr:%n%s", stderr).contains(stream);
    return of(stream, "SCHEMA").get(0);
  }

  /** Values are String, Long, BigDecimal, Boolean or null. */
  public List<Map<String, Object>> records(String stream) {
    TypeReference<Map<String, Object>> row = new TypeReference<>() {};
    return of(stream, "RECORD").stream()
        .map(message -> JSON.convertValue(message.get("record"), row))
        .toList();
  }

  /** The value of each STATE. */
  public List<JsonNode> states() {
    return messages("STATE").stream().map(message -> message.get("value")).toList();
  }

  public JsonNode lastState() {
    List<JsonNode> states = states();
    assertThat(states).as("states; stderr:%n%s", stderr).isNotEmpty();
    return states.get(states.size() - 1);
  }

  private List<JsonNode> of(String stream, String type) {
    return messages(type).stream()
        .filter(message -> message.get("stream").asText().equals(stream))
        .toList();
  }
}
