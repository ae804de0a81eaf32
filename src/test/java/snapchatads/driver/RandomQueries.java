package snapchatads.driver;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;

/** Seeded queries over {@code ads} and two stats tables, each of which has one right answer. */
final class RandomQueries {
  private static final List<String> COLUMNS =
      List.of(
          "id",
          "campaign_id",
          "ad_account_id",
          "date",
          "start_time",
          "spend",
          "conversion_purchases");

  private final Random random;
  private final List<Entity> ads;
  private final List<LocalDate> days;
  private final List<String> named = new ArrayList<>();

  RandomQueries(long seed, List<Entity> ads, List<LocalDate> days) {
    this.random = new Random(seed);
    this.ads = ads;
    this.days = days;
  }

  String next() {
    named.clear();
    String with = "";
    if (random.nextInt(4) == 0) {
      with = "WITH w AS " + derived(1) + " ";
      named.add("w");
    }
    return with + pick(this::single, this::single, this::withAds, this::selfJoin, this::subquery);
  }

  private String single() {
    String from = " FROM " + stats(2) + " s WHERE " + onStats("s", 2);
    List<String> some = new ArrayList<>(COLUMNS);
    some.remove("start_time");
    Collections.shuffle(some, random);
    return oneOf(
        "SELECT " + String.join(", ", some.subList(0, 1 + random.nextInt(3))) + from,
        "SELECT COUNT(*)" + oneOf("", ", SUM(spend)", ", MAX(conversion_purchases)") + from,
        "SELECT DISTINCT " + some.get(0) + from,
        "SELECT id, COUNT(*)" + from + " GROUP BY id HAVING MAX(date) > " + day(),
        "SELECT id, date, RANK() OVER (PARTITION BY date ORDER BY spend)" + from);
  }

  private String withAds() {
    String link =
        oneOf(
            "s.id = a.id",
            "s.id = a.id AND s.ad_account_id = a.ad_account_id",
            "s.campaign_id = a.campaign_id",
            "(s.id, s.campaign_id) = (a.id, a.campaign_id)",
            "UPPER(s.id) = UPPER(a.id)",
            "s.id > a.id");
    String on = " ON " + link + " AND " + oneOf("TRUE", onStats("s", 1), onIds("a"));
    String stats = stats(1) + " s";
    String from =
        oneOf(
            "ads a" + join() + stats + on,
            stats + join() + "ads a" + on,
            "ads b LEFT JOIN (ads a"
                + join()
                + stats
                + on
                + ") ON a.id = b.id AND "
                + oneOf("TRUE", onIds("b"), onStats("s", 1)),
            "ads a" + join() + stats + on + join() + "ads b ON b.id = s.id");
    String where =
        oneOf(
            "TRUE",
            onStats("s", 2),
            onIds("a"),
            onIds("a") + " OR " + onStats("s", 0),
            "s.date IS NULL",
            "COALESCE(s.id, a.id) = a.id",
            "s.id IS NOT DISTINCT FROM a.id");
    return "SELECT a.id, s.id, s.date, s.spend FROM " + from + " WHERE " + where;
  }

  private String selfJoin() {
    String link =
        oneOf(
            "t.date = s.date - 1",
            "t.date = s.date",
            "t.start_time = s.start_time",
            "t.date = s.start_time",
            "t.spend = s.spend + 0.0",
            "t.date BETWEEN s.date - 2 AND s.date");
    return "SELECT s.id, s.date, t.date, t.spend FROM %s s%s%s t ON t.id = s.id AND %s AND %s WHERE %s"
        .formatted(
            stats(1),
            join(),
            stats(1),
            link,
            oneOf("TRUE", onStats("s", 0), onStats("t", 1)),
            onStats(oneOf("s", "t"), 1));
  }

  private String subquery() {
    String inner = " FROM " + stats(1) + " t WHERE " + onStats("t", 1);
    String outer =
        "SELECT id, date, spend FROM "
            + stats(1)
            + " s WHERE "
            + onStats("s", 0)
            + oneOf(" AND ", " OR ");
    String not = oneOf("", "NOT ");
    return oneOf(
        "SELECT a.id, (SELECT SUM(spend)" + inner + " AND t.id = a.id) n FROM ads a",
        "SELECT a.id FROM ads a WHERE " + not + "EXISTS (SELECT 1" + inner + " AND t.id = a.id)",
        "SELECT a.id, RANK() OVER (ORDER BY (SELECT COUNT(*)"
            + inner
            + " AND t.id = a.id)) n FROM ads a",
        outer + "id " + not + "IN (SELECT id" + inner + ")",
        outer + "date IN (SELECT date + 1" + inner + ")",
        outer + "date " + comparison() + " (SELECT MAX(date) - 3" + inner + ")",
        outer + "date = (SELECT MIN(date)" + inner + " AND t.id = s.id)",
        outer + "spend > (SELECT AVG(spend)" + inner + ")");
  }

  /** Something with the columns of a stats table. */
  private String stats(int depth) {
    if (!named.isEmpty() && random.nextInt(3) > 0) {
      return named.get(0);
    }
    return depth == 0 || random.nextBoolean() ? "ad_stats_daily" : derived(depth - 1);
  }

  private String derived(int depth) {
    String all = String.join(", ", COLUMNS);
    String ids = "id, campaign_id, ad_account_id";
    String from = " FROM " + stats(depth) + " d WHERE " + oneOf("TRUE", onStats("d", 1));
    String window = oneOf("id", "ad_account_id, id", "date", "campaign_id, date");
    String campaigns =
        "SELECT id, id, ad_account_id, date, start_time, spend, conversion_purchases FROM campaign_stats_daily";
    return "("
        + oneOf(
            "SELECT " + all + from,
            "SELECT "
                + all
                + from
                + " ORDER BY date DESC, id, start_time, spend, conversion_purchases LIMIT 30",
            "SELECT " + all + from + " UNION ALL " + campaigns,
            "SELECT "
                + all
                + from
                + oneOf(" UNION", " EXCEPT", " INTERSECT")
                + " SELECT "
                + all
                + " FROM ad_stats_daily e WHERE "
                + onStats("e", 0),
            "SELECT " + ids + ", date + 1 date, start_time, spend, conversion_purchases" + from,
            "SELECT "
                + ids
                + ", MAX(date) date, MIN(start_time) start_time, SUM(spend) spend, COUNT(*) conversion_purchases"
                + from
                + " GROUP BY "
                + ids,
            "SELECT MIN(id) id, campaign_id, ad_account_id, date, start_time, SUM(spend) spend, COUNT(*) conversion_purchases"
                + from
                + " GROUP BY campaign_id, ad_account_id, date, start_time",
            "SELECT "
                + ids
                + ", date, start_time, SUM(spend) OVER (PARTITION BY "
                + window
                + " ORDER BY date) spend, RANK() OVER (PARTITION BY "
                + oneOf(window, "id")
                + " ORDER BY spend) conversion_purchases"
                + from,
            "SELECT a.id, a.campaign_id, a.ad_account_id, date, d.start_time, spend, conversion_purchases FROM ads a LEFT JOIN ad_stats_daily d ON d.id = a.id AND "
                + onStats("d", 0))
        + ")";
  }

  private String onStats(String table, int depth) {
    if (depth > 0 && random.nextInt(3) > 0) {
      String both =
          onStats(table, depth - 1) + oneOf(" AND ", " OR ", " OR ") + onStats(table, depth - 1);
      return oneOf("", "", "", "NOT ") + "(" + both + ")";
    }
    String date = table + ".date";
    String start = table + ".start_time";
    String first = day();
    String instant =
        "TIMESTAMP WITH TIME ZONE '"
            + any(days)
            + oneOf(" 00:00:00Z'", " 08:00:00Z'", " 00:00:00+04:00'");
    return oneOf(
        onIds(table),
        onIds(table),
        date + " " + comparison() + " " + oneOf(first, first, instant, "'" + any(days) + "'"),
        date
            + oneOf("", "", " NOT")
            + " BETWEEN "
            + first
            + " AND "
            + first
            + " + "
            + random.nextInt(9),
        date + " BETWEEN SYMMETRIC " + first + " AND " + day(),
        date + oneOf("", "", " NOT") + " IN (" + first + ", " + day() + oneOf(")", ")", ", NULL)"),
        start + " " + comparison() + " " + oneOf(first, instant),
        "(" + date + ", " + table + ".id) " + comparison() + " (" + first + ", '8')",
        oneOf(
                "YEAR(%s) = 2025",
                "MONTH(%s) = 1",
                "DAY_OF_WEEK(%s) < 3",
                "DATE_TRUNC('week', %s) = DATE '2025-12-29'",
                "COALESCE(%s, DATE '2026-01-02') > DATE '2026-01-01'",
                "%s IS NULL")
            .formatted(oneOf(date, date, start)),
        table + oneOf(".spend = 0", ".spend > 9000000", ".conversion_purchases > 1"));
  }

  private String onIds(String table) {
    Entity ad = any(ads);
    String account = above(ad, EntityKind.AD_ACCOUNT);
    return table
        + oneOf(
            ".id IN ('" + ad.id() + "', '" + any(ads).id() + "')",
            ".id " + comparison() + " '" + ad.id() + "'",
            ".id LIKE '" + oneOf(ad.id(), ad.id().charAt(0) + "%") + "'",
            ".campaign_id = '" + above(ad, EntityKind.CAMPAIGN) + "'",
            ".ad_account_id IN ('" + account + "', 'nobody')",
            ".ad_account_id = '" + account + "'");
  }

  static String above(Entity entity, EntityKind kind) {
    return entity.above(kind).orElseThrow().id();
  }

  private String join() {
    return oneOf(" JOIN ", " LEFT JOIN ", " RIGHT JOIN ");
  }

  private String comparison() {
    return oneOf("=", "<", "<=", ">", ">=", "<>", "IS NOT DISTINCT FROM");
  }

  private String day() {
    return "DATE '" + any(days) + "'";
  }

  @SafeVarargs
  private String pick(Supplier<String>... choices) {
    return choices[random.nextInt(choices.length)].get();
  }

  private String oneOf(String... choices) {
    return any(List.of(choices));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
