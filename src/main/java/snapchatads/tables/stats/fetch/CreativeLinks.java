package snapchatads.tables.stats.fetch;

import com.fasterxml.jackson.databind.JsonNode;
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
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
  /**
   * @param ids the creative itself, or its top snap and lens. Tiles and icons have no stats
   * @param snaps the creatives inside a Story Ad
   */
  private record LinkedCreative(boolean hasStats, List<String> ids, List<String> snaps) {}

  /**
   * The ids under which each of these ads' numbers should be found: none where the lists do not
   * say. An ad is left out if Snap has no stats for what it shows.
   */
  Map<String, Set<String>> shownBy(Set<String> ads) throws SnapException, InterruptedException {
    Map<String, String> creativeOfAd = creativesOf(ads::contains);
    Map<String, LinkedCreative> creatives = listed(new HashSet<>(creativeOfAd.values()));
    creatives.putAll(
        listed(
            creatives.values().stream()
                .flatMap(each -> each.snaps().stream())
                .collect(Collectors.toSet())));
    Function<String, LinkedCreative> find =
        id -> creatives.computeIfAbsent(id, unlisted -> link(id, Json.object()));

    Map<String, Set<String>> shown = new HashMap<>();
    for (String ad : ads) {
      LinkedCreative creative = find.apply(creativeOfAd.getOrDefault(ad, ""));
      if (creative.hasStats()) {
        Set<String> ids = new HashSet<>(creative.ids());
        creative.snaps().forEach(snap -> ids.addAll(find.apply(snap).ids()));
        shown.put(ad, Set.copyOf(ids));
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
            link(id, creative)
                .ids()
                .forEach(each -> all.add(new Candidate(each, inUse.contains(id), since)));
          }
        });
    all.sort(
        Comparator.comparing(Candidate::inUse)
            .thenComparing(Candidate::created, Comparator.reverseOrder()));
    return all.stream().map(Candidate::id).distinct().toList();
  }

  private LinkedCreative link(String id, JsonNode creative) {
    boolean hasStats =
        !creative.path("render_type").asText().equalsIgnoreCase("DYNAMIC")
            && !creative.path("type").asText().equalsIgnoreCase("PREVIEW");
    Stream<String> ids =
        level == Level.CREATIVE
            ? Stream.of(id)
            : Stream.of("/top_snap_media_id", "/ad_to_lens_properties/lens_media_id")
                .map(field -> creative.at(field).asText(""));
    JsonNode snaps = creative.at("/composite_properties/creative_ids");
    return new LinkedCreative(
        hasStats,
        ids.filter(each -> hasStats && !each.isEmpty()).toList(),
        snaps.valueStream().map(JsonNode::asText).toList());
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

  private Map<String, LinkedCreative> listed(Set<String> ids)
      throws SnapException, InterruptedException {
    Map<String, LinkedCreative> creatives = new HashMap<>();
    if (!ids.isEmpty()) {
      forEach(
          Level.CREATIVE,
          (id, creative) -> {
            if (ids.contains(id)) {
              creatives.put(id, link(id, creative));
            }
          });
    }
    return creatives;
  }

  private void forEach(Level listed, BiConsumer<String, JsonNode> visitor)
      throws SnapException, InterruptedException {
    CachedList.ofList(
            snapshot, listed.table(), listed.endpoint(), Map.of("ad_account_id", account.id()))
        .forEachTree(entity -> visitor.accept(entity.path("id").asText(), entity));
  }
}
