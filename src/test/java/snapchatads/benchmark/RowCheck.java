package snapchatads.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import snapchatads.demo.world.EntityKind;
import snapchatads.testkit.snap.Oracle;

/**
 * Holds Singer output against the simulator's data: the id, time and spend of each daily and hourly
 * row that has spend. The first day is left out, as taps differ in where it begins.
 */
final class RowCheck implements Bench.OutputCheck {
  private static final Map<String, EntityKind> LEVELS =
      Map.of(
          "ad_account", EntityKind.AD_ACCOUNT,
          "campaign", EntityKind.CAMPAIGN,
          "ad_squad", EntityKind.AD_SQUAD,
          "ad", EntityKind.AD);

  /** The same for the same rows in any order. */
  private record Digest(long rows, long spend, long mix) {
    static Digest of(String id, Instant start, long spend) {
      return new Digest(1, spend, (id.hashCode() * 1_000_003L + start.getEpochSecond()) * spend);
    }

    Digest plus(Digest other) {
      return new Digest(rows + other.rows, spend + other.spend, mix + other.mix);
    }
  }

  private final Bench bench;
  private final LocalDate first;
  private final Map<String, Digest> expected = new TreeMap<>();
  private final Map<String, ZoneId> zones = new HashMap<>();

  RowCheck(Bench bench, LocalDate firstDay, List<String> streams) {
    this.bench = bench;
    this.first = firstDay.plusDays(1);

    for (EntityKind level : LEVELS.values()) {
      bench
          .snap()
          .oracle()
          .entities(level)
          .forEach(entity -> zones.put(entity.id(), entity.zone()));
    }
    for (String stream : streams) {
      rowsOf(bench, stream, first, bench.lastDay()).stream()
          .flatMap(Oracle.OracleQuery::stream)
          .forEach(
              row -> {
                expected.merge(
                    stream, Digest.of(row.id(), row.start(), row.count("spend")), Digest::plus);
              });
    }
  }

  /** The spend of a daily or hourly stream; empty for any other. */
  static Optional<Oracle.OracleQuery> rowsOf(
      Bench bench, String stream, LocalDate from, LocalDate to) {
    return Optional.ofNullable(LEVELS.get(stream.replaceFirst("_stats_(daily|hourly)$", "")))
        .map(level -> bench.snap().oracle().stats(level).metrics("spend"))
        .map(
            query ->
                stream.endsWith("daily")
                    ? query.daily(from.toString(), to.toString())
                    : query.hourly(from.toString(), to.toString()));
  }

  /** Also leaves the last state in the bench's {@code state.json}. */
  @Override
  public Bench.Output of(Path stdout) throws IOException {
    Map<String, Digest> found = new HashMap<>();
    long rows = 0;
    byte[] state = {};
    try (MappingIterator<JsonNode> messages =
        Bench.JSON.readerFor(JsonNode.class).readValues(stdout.toFile())) {
      while (messages.hasNext()) {
        JsonNode message = messages.next();
        if (message.has("value")) {
          state = Bench.JSON.writeValueAsBytes(message.path("value"));
        } else if (message.has("record")) {
          rows++;
          add(found, message.path("stream").asText(), message.path("record"));
        }
      }
    }
    Files.write(bench.file("state.json"), state);
    List<String> problems = new ArrayList<>();
    expected.forEach(
        (stream, digest) -> {
          if (!digest.equals(found.get(stream))) {
            problems.add(stream + " has " + found.get(stream) + ", not " + digest);
          }
        });
    if (expected.isEmpty()) {
      problems.add("there were no rows to check");
    }
    return new Bench.Output(rows, state.length, String.join("; ", problems));
  }

  private void add(Map<String, Digest> found, String stream, JsonNode record) {
    long spend = record.path("spend").asLong();
    if (expected.containsKey(stream) && spend != 0) {
      String id = record.path("id").asText();
      Instant start = OffsetDateTime.parse(record.path("start_time").asText()).toInstant();
      LocalDate date = LocalDate.ofInstant(start, zones.get(id));
      if (!date.isBefore(first) && !date.isAfter(bench.lastDay())) {
        found.merge(stream, Digest.of(id, start, spend), Digest::plus);
      }
    }
  }
}
