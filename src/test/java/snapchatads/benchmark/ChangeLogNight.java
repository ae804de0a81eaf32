package snapchatads.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import snapchatads.demo.samples.AuditLog;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.World;
import snapchatads.testkit.snap.Workloads;

/** A night of {@code change_logs} for the agency, after 20 of its entities were edited. */
record ChangeLogNight(Bench bench) {
  private static final int EDITED = 20;
  private static final int MOST_REQUESTS = 60;

  Callable<Bench.Timing> prepare() throws Exception {
    World world = bench.serve(Workloads.agency(), 1, false).world();
    bench.time(bench.tap("--select", "change_logs"), null, this::keepState);
    List<Entity> all =
        Stream.of(EntityKind.CAMPAIGN, EntityKind.AD_SQUAD, EntityKind.AD)
            .flatMap(kind -> world.all(kind).stream())
            .toList();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < EDITED; i++) {
      Entity entity = all.get(i * i * all.size() / (EDITED * EDITED));
      AuditLog.edit(
          entity,
          world.now().minus(Duration.ofHours(9)),
          "name",
          "\"Before\"",
          "\"After " + i + "\"");
      expected.addAll(List.of(entity.id() + " name After " + i, entity.id() + " * null"));
    }
    String state = bench.file("state.json").toString();
    return new Syncs(bench)
        .limited(
            Duration.ofMillis(100),
            () ->
                bench.time(
                    bench.tap("--select", "change_logs", "--state", state),
                    null,
                    stdout -> check(stdout, expected)));
  }

  private Bench.Output keepState(Path stdout) throws IOException {
    List<JsonNode> states = parts(stdout, "value");
    Bench.JSON.writeValue(bench.file("state.json").toFile(), states.get(states.size() - 1));
    return new Bench.Output(0, 0, "");
  }

  private Bench.Output check(Path stdout, List<String> expected) throws IOException {
    List<String> rows =
        parts(stdout, "record").stream()
            .map(
                row ->
                    String.join(
                        " ",
                        row.path("entity_id").asText(),
                        row.path("field").asText(),
                        row.path("after_value").asText()))
            .sorted()
            .toList();
    List<String> problems = new ArrayList<>();
    if (!rows.equals(expected.stream().sorted().toList())) {
      problems.add("the rows are not the logs of the edited entities");
    }
    if (bench.snap().requests().size() > MOST_REQUESTS) {
      problems.add("it took over " + MOST_REQUESTS + " requests");
    }
    return new Bench.Output(
        rows.size(), Files.size(bench.file("state.json")), String.join("; ", problems));
  }

  private static List<JsonNode> parts(Path stdout, String key) throws IOException {
    try (MappingIterator<JsonNode> messages =
        Bench.JSON.readerFor(JsonNode.class).readValues(stdout.toFile())) {
      return messages.readAll().stream()
          .filter(message -> message.has(key))
          .map(message -> message.get(key))
          .toList();
    }
  }
}
