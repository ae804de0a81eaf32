package snapchatads.acceptance.property;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import snapchatads.acceptance.state.Readers;
import snapchatads.cli.console.StopSignal;
import snapchatads.testkit.Tap;
import snapchatads.testkit.TapRun;
import snapchatads.testkit.UpsertTarget;

/** A target that upserts, and knows which of its rows a STATE has accounted for. */
final class SingerTarget implements StoryTarget {
  private final UpsertTarget target = new UpsertTarget();
  private final Map<String, Set<String>> recordedKeys = new HashMap<>();

  @Override
  public TapRun run(Tap given, Mishap mishap, SplittableRandom random) {
    TapRun run = spoil(given.state(target.state()), mishap, random.nextInt(4)).run();
    List<JsonNode> messages = run.messages();
    if (mishap == Mishap.KILL) {
      messages = messages.subList(0, random.nextInt(messages.size()));
    } else if (!messages.isEmpty() && (mishap != Mishap.BROKEN_STDOUT || run.exitCode() == 0)) {
      assertThat(messages.get(messages.size() - 1).get("type").asText()).isEqualTo("STATE");
    }
    for (JsonNode message : messages) {
      target.take(message);
      if (message.has("record")) {
        Set<String> keys =
            recordedKeys.computeIfAbsent(message.get("stream").asText(), unused -> new HashSet<>());
        JsonNode record = message.get("record");
        if (!new HeldRow(cells(record), false).hasNumbers()) {
          keys.remove(key(record));
        } else if (mishap.keepsState(run)) {
          keys.add(key(record));
        }
      }
    }
    return run;
  }

  private static Tap spoil(Tap tap, Mishap mishap, int writes) {
    StopSignal signal = new StopSignal();
    return switch (mishap) {
      case STOP -> tap.stoppedBy(signal).pipeTo(Readers.afterWrites(writes, signal::raise));
      case BROKEN_STDOUT ->
          tap.pipeTo(
              Readers.afterWrites(
                  writes,
                  () -> {
                    throw new IOException("Broken pipe");
                  }));
      default -> tap;
    };
  }

  @Override
  public List<HeldRow> rows(String stream) {
    return target.rows(stream).stream()
        .map(record -> new HeldRow(cells(record), recordedKeys.get(stream).contains(key(record))))
        .toList();
  }

  private static String key(JsonNode record) {
    return record.get("id") + " " + record.get("start_time") + " " + record.get("country");
  }

  private static Map<String, Object> cells(JsonNode record) {
    return record
        .propertyStream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                cell ->
                    cell.getValue().isNumber()
                        ? cell.getValue().numberValue()
                        : cell.getValue().asText("")));
  }

  @Override
  public boolean needsLedger() {
    return true;
  }

  @Override
  public String toString() {
    return target.state().toString();
  }
}
