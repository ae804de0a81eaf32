package snapchatads.tables.entities;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLWarning;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import snapchatads.accounts.Account;
import snapchatads.api.error.SnapException;
import snapchatads.confirm.SkippedRows;
import snapchatads.json.Json;
import snapchatads.tables.Scan;
import snapchatads.tables.lists.CachedList;
import snapchatads.tables.lists.RawEntity;

/** Finds the entities that a scan of a table must ask about, under one parent. */
public record FollowUpWalker(
    String table, List<FollowUp> followUps, Scan scan, ListedUnder.ListOwner parent) {

  /** Gets each entity once, in the order of the lists. */
  public interface AskedVisitor {
    void visit(AskedEntity entity) throws SnapException, InterruptedException;
  }

  public static FollowUpWalker under(
      Account account, String table, List<FollowUp> followUps, Scan scan) {
    return new FollowUpWalker(table, followUps, scan, ListedUnder.owner(scan, account));
  }

  public void walk(AskedVisitor visitor) throws SnapException, InterruptedException {
    // Edits shift entities from one page to the next while a list is being read.
    Set<String> seen = new HashSet<>();
    boolean anyListed = false;
    for (FollowUp followUp : followUps) {
      Optional<Set<String>> named = scan.filters().texts(followUp.column());
      if (!followUp.passes(scan.filters()) || named.filter(seen::containsAll).isPresent()) {
        continue;
      }
      try {
        new ListWalker(followUp.entities(), scan, parent)
            .walk(
                (parser, above) -> {
                  JsonNode json = Json.read(parser);
                  String id = RawEntity.idIn(Map.of("id", json.path("id").asText("")));
                  Map<String, String> ids = ListWalker.joined(above, followUp.labels());
                  ids.put(followUp.column(), id);
                  AskedEntity entity = new AskedEntity(scan, table, followUp, parent, ids, json);
                  if (scan.filters().allows(followUp.column(), id)
                      && seen.add(id)
                      && followUp.wanted().test(entity)) {
                    visitor.visit(entity);
                  }
                });
        anyListed = true;
      } catch (SnapException e) {
        if (!anyListed || !CachedList.isRefusal(e)) {
          throw e;
        }
        warn("the " + followUp.entities().name(), e);
      }
    }
  }

  long requests() throws SnapException, InterruptedException {
    AtomicLong requests = new AtomicLong();
    walk(entity -> requests.addAndGet(entity.followUp().requests()));
    return requests.get();
  }

  void warn(String what, SnapException refusal) {
    String message =
        "Skipped %s for %s of %s: %s".formatted(table, what, parent.label(), refusal.getMessage());
    scan.warnings().accept(new SQLWarning(message, SkippedRows.SOME_REFUSED));
  }
}
