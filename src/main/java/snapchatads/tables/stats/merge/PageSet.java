package snapchatads.tables.stats.merge;

import java.time.LocalDate;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import snapchatads.api.error.SnapException;
import snapchatads.tables.stats.model.BucketTime;
import snapchatads.tables.stats.model.Metric;
import snapchatads.tables.stats.model.StatsRow;
import snapchatads.tables.stats.parse.StatsPage;
import snapchatads.tables.stats.parse.StatsPage.Bucket;

/**
 * Pages that together answer a window. Where several hold an entity's bucket, the first counts:
 * pages overlap when entities shift between them, and when a window is asked for again.
 *
 * @param paged whether any of the replies had more than one page
 * @param overlapping whether one reply named an entity on two of its pages
 */
public record PageSet(List<PageShare> shares, boolean paged, boolean overlapping) {
  public static final PageSet NONE = new PageSet(List.of(), false, false);

  /** A page, but for the days that are taken from other pages. */
  public record PageShare(StatsPage page, Set<LocalDate> leftOut) {}

  public static PageSet ofReply(List<StatsPage> pages) {
    List<String> ids = pages.stream().flatMap(page -> page.ids().stream()).toList();
    return new PageSet(
        pages.stream().map(page -> new PageShare(page, Set.of())).toList(),
        pages.size() > 1,
        new HashSet<>(ids).size() < ids.size());
  }

  public PageSet and(PageSet later) {
    return new PageSet(
        Stream.concat(shares.stream(), later.shares.stream()).toList(),
        paged || later.paged,
        overlapping || later.overlapping);
  }

  public PageSet without(Set<LocalDate> days) {
    return new PageSet(
        shares.stream().map(share -> new PageShare(share.page(), days)).toList(),
        paged,
        overlapping);
  }

  /** Every entity that a breakdown lists, with or without numbers. */
  public Set<String> listedIds() {
    return shares.stream()
        .map(PageShare::page)
        .filter(page -> page.query().isBrokenDown())
        .flatMap(page -> page.ids().stream())
        .collect(Collectors.toSet());
  }

  /** Those of the metrics that a page lacks, since Snap refused them. */
  public List<Metric> refused(List<Metric> metrics) {
    return metrics.stream()
        .filter(
            metric ->
                shares.stream()
                    .anyMatch(share -> !share.page().query().report().metrics().contains(metric)))
        .toList();
  }

  /** The spend of each day that has any numbers. */
  public Map<LocalDate, Long> spendByDay() {
    Map<LocalDate, Long> spend = new HashMap<>();
    FirstSight firstSight = new FirstSight();
    for (PageShare share : shares) {
      share
          .page()
          .buckets()
          .filter(firstSight.on(share))
          .filter(Bucket::hasNumbers)
          .forEach(bucket -> spend.merge(bucket.time().day(), bucket.spend(), Long::sum));
    }
    return spend;
  }

  /** Hands on the rows of the wanted buckets, each once. */
  public void replay(List<Metric> metrics, Predicate<Bucket> wanted, StatsRow.Sink sink)
      throws SnapException, InterruptedException {
    FirstSight firstSight = new FirstSight();
    for (PageShare share : shares) {
      StatsPage page = share.page();
      DimensionOverlaps rows =
          new DimensionOverlaps(page.query().report().dimensionColumns(), metrics, sink);
      page.replay(metrics, firstSight.on(share).and(wanted), rows::add);
      rows.flush();
    }
  }

  /** Tells the buckets that no earlier page had. */
  private static final class FirstSight {
    private final Map<BucketTime, Integer> timeNumbers = new HashMap<>();
    private final Map<String, BitSet> earlier = new HashMap<>();
    // A page may have a bucket in several pieces, one for each dimension value.
    private final Map<String, BitSet> onPage = new HashMap<>();

    Predicate<Bucket> on(PageShare share) {
      onPage.forEach((id, times) -> earlier.computeIfAbsent(id, unused -> new BitSet()).or(times));
      onPage.clear();
      return bucket -> {
        int time = timeNumbers.computeIfAbsent(bucket.time(), unused -> timeNumbers.size());
        BitSet seen = earlier.get(bucket.id());
        if (share.leftOut().contains(bucket.time().day()) || (seen != null && seen.get(time))) {
          return false;
        }
        onPage.computeIfAbsent(bucket.id(), unused -> new BitSet()).set(time);
        return true;
      };
    }
  }
}
