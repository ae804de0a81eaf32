package snapchatads.demo.samples;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.Flight;
import snapchatads.demo.world.Market;
import snapchatads.demo.world.SimMetrics;
import snapchatads.demo.world.SnapTimes;
import snapchatads.demo.world.World;

/** Fills a world as its plan says. Only ids, names and flights are made; the rest is on demand. */
final class WorldGenerator {
  private static final List<String> BRANDS =
      List.of(
          "Tidewater Outdoor", "Kornblume Bakery", "Dune Scents", "Gridline Games", "Wattle Swim");
  private static final List<String> CAMPAIGNS =
      List.of("Always On", "Product Launch", "Retargeting", "Flash Sale", "New Collection");
  private static final List<String> AUDIENCES =
      List.of("Broad", "Lookalike", "Site Visitors", "Students");
  private static final List<String> FORMATS =
      List.of("Unboxing", "Testimonial", "Offer", "How-To", "Teaser");

  /** When campaigns start and stop, in percent of the time since spending began. */
  private static final List<Integer> STARTS = List.of(0, 5, 25, 55, 75);

  private static final List<Integer> STOPS = List.of(100, 45, 100, 80, 100);
  private static final LocalDate NEVER = LocalDate.of(9999, 1, 1);

  private final WorldPlan plan;
  private final World world;
  private final LocalDate today;

  WorldGenerator(WorldPlan plan, World world) {
    this.plan = plan;
    this.world = world;
    today = LocalDate.ofInstant(world.now(), ZoneOffset.UTC);
  }

  void found() {
    for (int o = 0; o < plan.organizations; o++) {
      Entity organization = world.add(EntityKind.ORGANIZATION, null, null);
      organization.named(pick(List.of("Paper Kite Media"), o));
      organization.createdAt(SnapTimes.start(today.minusDays(plan.ageDays + 30L), ZoneOffset.UTC));
      for (int a = firstOf(o, plan.organizations, plan.accounts);
          a < firstOf(o + 1, plan.organizations, plan.accounts);
          a++) {
        fill(organization.add(EntityKind.AD_ACCOUNT, null), a);
      }
      AssetGenerator.addTo(organization);
    }
  }

  private void fill(Entity account, int number) {
    account.named(pick(BRANDS, number)).inZone(plan.zones.get(number % plan.zones.size()));
    account.createdAt(SnapTimes.start(today.minusDays(plan.ageDays), account.zone()));
    int delivering = Math.min(plan.deliveringCampaigns, plan.campaigns);
    int span = Math.min(plan.spendingDays, plan.ageDays);
    LocalDate began = today.minusDays(span);
    for (int c = 0; c < plan.campaigns; c++) {
      int start = plan.eventful ? STARTS.get(c % STARTS.size()) : 0;
      int stop = plan.eventful ? STOPS.get(c % STOPS.size()) : 100;
      LocalDate first = began.plusDays((long) span * start / 100);
      LocalDate last = stop == 100 ? NEVER : began.plusDays((long) span * stop / 100);
      boolean delivers = (long) c * delivering % plan.campaigns < delivering;
      Entity campaign = account.add(EntityKind.CAMPAIGN, null).named(pick(CAMPAIGNS, c));
      campaign.createdAt(SnapTimes.start(first, account.zone()));
      for (int s = firstOf(c, plan.campaigns, plan.adSquads);
          s < firstOf(c + 1, plan.campaigns, plan.adSquads);
          s++) {
        Entity squad = campaign.add(EntityKind.AD_SQUAD, null);
        squad.named(campaign.name() + " - " + AUDIENCES.get(s % AUDIENCES.size()));
        for (int a = firstOf(s, plan.adSquads, plan.ads);
            a < firstOf(s + 1, plan.adSquads, plan.ads);
            a++) {
          boolean idle = (int) ((a + 1) * plan.idleShare) > (int) (a * plan.idleShare);
          addAd(squad, a, first, last, delivers && !idle);
        }
        if (plan.eventful && s == 0) {
          squad.setJson("targeting", "{\"regulated_content\":false,\"separated_types\":[\"GEO\"]}");
        }
        schedule(squad, last);
      }
      schedule(campaign, last);
      if (last.isBefore(today) && campaign.ordinal % 20 == 18) {
        campaign.delete();
      }
    }
  }

  private void addAd(Entity squad, int number, LocalDate first, LocalDate last, boolean delivers) {
    Entity ad = squad.add(EntityKind.AD, null).named(pick(FORMATS, number));
    Objects.requireNonNull(ad.partner).named(ad.name()).createdAt(ad.created());
    if (!delivers) {
      ad.set("status", "PAUSED").set("effective_status", "PAUSED");
      return;
    }
    LocalDate end = last;
    if (plan.eventful && number % 11 == 2) {
      end = first.plusDays(ChronoUnit.DAYS.between(first, last.isAfter(today) ? today : last) / 2);
      ad.delete().editedAt(SnapTimes.start(end.plusDays(1), ad.zone()));
    }
    ad.ledger.flight = Flight.of(ad.seed, first, end, number % 7 != 3);
  }

  /** Gives a campaign or ad squad its end, and a budget a little above what its ads spend. */
  private void schedule(Entity entity, LocalDate last) {
    long impressions = entity.ads().stream().mapToLong(ad -> ad.ledger.flight.size()).sum();
    long usual =
        impressions
            * SimMetrics.COST_OF_AN_IMPRESSION
            * Market.of(entity.zone()).percentOfDollar()
            / 100;
    long step = 5_000_000;
    long budget = (usual * 3 / 2 / step + 1) * step;
    entity.set("daily_budget_micro", budget);
    Instant raised = entity.created().plus(Duration.ofHours(58));
    if (plan.eventful && budget > step && raised.isBefore(world.now())) {
      AuditLog.edit(
          entity,
          raised,
          "daily_budget_micro",
          Long.toString(budget - step),
          Long.toString(budget));
    }
    if (last.isBefore(today)) {
      Instant end = SnapTimes.start(last.plusDays(1), entity.zone());
      entity
          .set("end_time", SnapTimes.text(end, ZoneOffset.UTC))
          .set("status", "PAUSED")
          .editedAt(end);
      entity.setJson("delivery_status", "[\"INVALID_END_TIME\"]");
    }
  }

  /** The number of a holder's first item, when items are shared evenly among holders. */
  private static int firstOf(int holder, int holders, int items) {
    return (int) ((long) holder * items / holders);
  }

  private static String pick(List<String> names, int number) {
    int round = number / names.size();
    return names.get(number % names.size()) + (round == 0 ? "" : " " + (round + 1));
  }
}
