package snapchatads.tables.stats.fetch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.json.Json;
import snapchatads.tables.accounts.EntityNames;
import snapchatads.tables.accounts.Level;
import snapchatads.tables.cache.ReadCache;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.CellParser;

/**
 * Which creatives or media an account's ads show today, of those that Snap has stats for. It walks
 * the lists anew for each question, since many windows are read at once.
 */
record CreativeLinks(ReadCache snapshot, Account account, Level level) {
  private static final List<String> TELLING_FIELDS =
      List.of(
          "type",
          "render_type",
          "top_snap_media_id",
          "ad_to_lens_properties",
          "composite_properties");

  /**
   * The ids under which each of these ads' numbers should be found: none where the lists do not
   * say. An ad is left out if Snap has no stats for what it shows.
   */
  Map<String, Set<String>> shownBy(Set<String> ads) throws SnapException, InterruptedException {
    Map<String, String> creativeOfAd = creativesOf(ads::contains);
    Map<String, JsonNode> creatives = new HashMap<>();
    Set<String> wanted = new HashSet<>(creativeOfAd.values());
    collect(wanted, creatives);
    creatives.values().forEach(creative -> wanted.addAll(snapsOf(creative)));
    collect(wanted, creatives);

    Map<String, Set<String>> shown = new HashMap<>();
    for (String ad : ads) {
      String id = creativeOfAd.getOrDefault(ad, "");
      JsonNode creative = creatives.getOrDefault(id, MissingNode.getInstance());
      if (hasStats(creative)) {
        Set<String> ids = new TreeSet<>(idsOf(id, creative));
        for (String snap : snapsOf(creative)) {
          ids.addAll(idsOf(snap, creatives.getOrDefault(snap, MissingNode.getInstance())));
        }
        shown.put(ad, ids);
      }
    }
    return shown;
  }

  /** All that there is to ask for, if every ad delivered. */
  Set<String> all() throws SnapException, InterruptedException {
    Set<String> all = new TreeSet<>();
    shownBy(EntityNames.of(snapshot, account, Level.AD).ids()).values().forEach(all::addAll);
    return all;
  }

  /**
   * What an ad may have shown before it was given another creative, the likeliest first: those that
   * no ad has now, and among them the newest that existed at that time.
   */
  List<String> formerlyShown(Instant before) throws SnapException, InterruptedException {
    record Candidate(String id, boolean inUse, Instant created) {}
    Set<String> inUse = new HashSet<>(creativesOf(ad -> true).values());
    List<Candidate> all = new ArrayList<>();
    forEach(
        Level.CREATIVE,
        (id, creative) -> {
          Instant created = CellParser.instant(creative.path("created_at").asText());
          Instant since = Objects.requireNonNullElse(created, Instant.EPOCH);
          if (since.isBefore(before)) {
            idsOf(id, creative)
                .forEach(each -> all.add(new Candidate(each, inUse.contains(id), since)));
          }
        });
    all.sort(
        Comparator.comparing(Candidate::inUse)
            .thenComparing(Candidate::created, Comparator.reverseOrder()));
    return all.stream().map(Candidate::id).distinct().toList();
  }

  /** A creative itself, or its top snap and lens. Tiles and icons have no stats. */
  private List<String> idsOf(String id, JsonNode creative) {
    Stream<String> ids =
        level == Level.CREATIVE
            ? Stream.of(id)
            : Stream.of("/top_snap_media_id", "/ad_to_lens_properties/lens_media_id")
                .map(field -> creative.at(field).asText(""));
    return ids.filter(each -> hasStats(creative) && !each.isEmpty()).toList();
  }

  private static boolean hasStats(JsonNode creative) {
    return !creative.path("render_type").asText().equalsIgnoreCase("DYNAMIC")
        && !creative.path("type").asText().equalsIgnoreCase("PREVIEW");
  }

  /** The creatives inside a Story Ad. */
  private static List<String> snapsOf(JsonNode creative) {
    return creative
        .at("/composite_properties/creative_ids")
        .valueStream()
        .map(JsonNode::asText)
        .toList();
  }

  private Map<String, String> creativesOf(Predicate<String> ads)
      throws SnapException, InterruptedException {
    Map<String, String> creatives = new HashMap<>();
    forEach(
        Level.AD,
        (id, ad) -> {
          if (ads.test(id)) {
            creatives.put(id, ad.path("creative_id").asText(""));
          }
        });
    return creatives;
  }

  private void collect(Set<String> ids, Map<String, JsonNode> creatives)
      throws SnapException, InterruptedException {
    if (!creatives.keySet().containsAll(ids)) {
      forEach(
          Level.CREATIVE,
          (id, creative) -> {
            if (ids.contains(id)) {
              creatives.put(id, ((ObjectNode) creative).retain(TELLING_FIELDS));
            }
          });
    }
  }

  private void forEach(Level listed, BiConsumer<String, JsonNode> visitor)
      throws SnapException, InterruptedException {
    CachedList.ofList(
            snapshot, listed.table(), listed.endpoint(), Map.of("ad_account_id", account.id()))
        .forEach(
            parser -> {
              JsonNode entity = Json.read(parser);
              visitor.accept(entity.path("id").asText(), entity);
            });
  }
}
