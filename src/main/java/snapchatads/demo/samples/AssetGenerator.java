package snapchatads.demo.samples;

import java.time.Duration;
import java.util.List;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;

/** Gives an organization and its accounts one of every sample of the kinds that have no stats. */
final class AssetGenerator {
  private AssetGenerator() {}

  static void addTo(Entity organization) {
    add(
        organization,
        EntityKind.FUNDING_SOURCE,
        EntityKind.BILLING_CENTER,
        EntityKind.MEMBER,
        EntityKind.CATALOG,
        EntityKind.MOBILE_APP);
    addRoles(organization, organization);
    for (Entity catalog : organization.list(EntityKind.CATALOG)) {
      add(catalog, EntityKind.PRODUCT_SET, EntityKind.PRODUCT_FEED);
      catalog.list(EntityKind.PRODUCT_FEED).forEach(feed -> add(feed, EntityKind.FEED_UPLOAD));
      addRoles(catalog, organization);
    }
    organization.list(EntityKind.MOBILE_APP).forEach(app -> add(app, EntityKind.CUSTOM_CONVERSION));
    List<Entity> accounts = organization.list(EntityKind.AD_ACCOUNT);
    accounts.forEach(account -> addTo(account, organization));
    if (accounts.size() > 1) {
      share(accounts.get(0), accounts.get(1), EntityKind.SEGMENT);
      share(accounts.get(0), accounts.get(1), EntityKind.PIXEL);
    }
  }

  private static void addTo(Entity account, Entity organization) {
    add(
        account,
        EntityKind.INTERACTION_ZONE,
        EntityKind.MEDIA,
        EntityKind.SEGMENT,
        EntityKind.PIXEL,
        EntityKind.PHONE_NUMBER,
        EntityKind.INVOICE,
        EntityKind.LEAD_GENERATION_FORM,
        EntityKind.DYNAMIC_TEMPLATE);
    addRoles(account, organization);
    shareOutMedia(account);
    account.list(EntityKind.PIXEL).forEach(pixel -> add(pixel, EntityKind.CUSTOM_CONVERSION));
    organization.list(EntityKind.MOBILE_APP).forEach(app -> app.shareWith(account));
    Duration age = Duration.between(account.created(), account.world().now());
    for (long percent : List.of(10L, 90L)) {
      Entity payment = organization.add(EntityKind.TRANSACTION, null);
      payment.createdAt(account.created().plus(Duration.ofDays(age.toDays() * percent / 100)));
      payment.partner = account;
    }
  }

  /** The last sample of media is a lens that was never uploaded. */
  private static void shareOutMedia(Entity account) {
    List<Entity> media = account.list(EntityKind.MEDIA);
    for (Entity creative : account.list(EntityKind.CREATIVE)) {
      creative.set("top_snap_media_id", media.get(creative.ordinal % (media.size() - 1)).id());
    }
  }

  private static void addRoles(Entity container, Entity organization) {
    for (Entity member : organization.list(EntityKind.MEMBER)) {
      container.add(EntityKind.ROLE, null).partner = member;
    }
  }

  private static void share(Entity owner, Entity guest, EntityKind kind) {
    String prefix = "\"AdAccountEntity_";
    owner
        .first(kind)
        .shareWith(guest)
        .setJson("visible_to", "[" + prefix + owner.id() + "\"," + prefix + guest.id() + "\"]");
  }

  private static void add(Entity owner, EntityKind... kinds) {
    for (EntityKind kind : kinds) {
      String name = owner.name() + " " + kind.singular.replace('_', ' ');
      for (int i = 1; i <= Samples.in(kind.singular).variations().size(); i++) {
        owner.add(kind, null).named(name + " " + i);
      }
    }
  }
}
