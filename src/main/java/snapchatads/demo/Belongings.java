package snapchatads.demo;

import java.time.Duration;
import java.util.List;

/** Gives an organization and its accounts one of every sample of the kinds that have no stats. */
final class Belongings {
  private Belongings() {}

  static void addTo(Entity organization) {
    for (Kind kind :
        List.of(
            Kind.FUNDING_SOURCE, Kind.BILLING_CENTER, Kind.MEMBER, Kind.CATALOG, Kind.MOBILE_APP)) {
      add(organization, kind, OrganizationSamples.of(kind));
    }
    addRoles(organization, organization);
    for (Entity catalog : organization.list(Kind.CATALOG)) {
      add(catalog, Kind.PRODUCT_SET, OrganizationSamples.of(Kind.PRODUCT_SET));
      add(catalog, Kind.PRODUCT_FEED, OrganizationSamples.of(Kind.PRODUCT_FEED));
      addRoles(catalog, organization);
    }
    addConversions(organization.list(Kind.MOBILE_APP));
    List<Entity> accounts = organization.list(Kind.AD_ACCOUNT);
    accounts.forEach(account -> addTo(account, organization));
    if (accounts.size() > 1) {
      share(accounts.get(0), accounts.get(1), Kind.SEGMENT);
      share(accounts.get(0), accounts.get(1), Kind.PIXEL);
    }
  }

  private static void addTo(Entity account, Entity organization) {
    for (Kind kind :
        List.of(
            Kind.INTERACTION_ZONE,
            Kind.MEDIA,
            Kind.SEGMENT,
            Kind.PIXEL,
            Kind.PHONE_NUMBER,
            Kind.INVOICE,
            Kind.LEAD_GENERATION_FORM)) {
      add(account, kind, AccountSamples.of(kind));
    }
    addRoles(account, organization);
    addConversions(account.list(Kind.PIXEL));
    organization.list(Kind.MOBILE_APP).forEach(app -> app.shareWith(account));
    Duration age = Duration.between(account.created(), account.world().now());
    for (long percent : List.of(10L, 90L)) {
      Entity payment = organization.add(Kind.TRANSACTION, null);
      payment.createdAt(account.created().plus(Duration.ofDays(age.toDays() * percent / 100)));
      payment.partner = account;
    }
  }

  private static void addConversions(List<Entity> sources) {
    Kind kind = Kind.CUSTOM_CONVERSION;
    sources.forEach(source -> add(source, kind, AccountSamples.of(kind)));
  }

  private static void addRoles(Entity container, Entity organization) {
    for (Entity member : organization.list(Kind.MEMBER)) {
      container.add(Kind.ROLE, null).shareWith(member).partner = member;
    }
  }

  private static void share(Entity owner, Entity guest, Kind kind) {
    String prefix = "\"AdAccountEntity_";
    owner
        .first(kind)
        .shareWith(guest)
        .setJson("visible_to", "[" + prefix + owner.id() + "\"," + prefix + guest.id() + "\"]");
  }

  private static void add(Entity owner, Kind kind, Samples samples) {
    for (int i = 0; i < samples.variations().size(); i++) {
      owner
          .add(kind, null)
          .named(owner.name() + " " + kind.singular.replace('_', ' ') + " " + (i + 1));
    }
  }
}
