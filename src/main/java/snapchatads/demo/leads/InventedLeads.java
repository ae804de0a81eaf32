package snapchatads.demo.leads;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import snapchatads.demo.world.AdDay;
import snapchatads.demo.world.Entity;
import snapchatads.demo.world.EntityKind;
import snapchatads.demo.world.Market;
import snapchatads.demo.world.SeededRandom;
import snapchatads.demo.world.SimAttribution;
import snapchatads.demo.world.SimMetrics;
import snapchatads.demo.world.SnapTimes;

/** As many leads for each ad and day as its stats count in {@code native_leads}. */
public final class InventedLeads {
  public static final List<String> HEADERS =
      List.of(
          ("Date,Ad Account Id,Campaign Id,Ad Set Id,Ad Id,First Name,Last Name,Phone Number,"
                  + "Email Address,Address Line 1,Address Line 2,Address Level 1,Address Level 2,"
                  + "Postal Code,Birthday,Job Title,Company Name,Custom Field 1,Custom Field 2,"
                  + "Custom Field 3,Custom Field 4,Custom Field 5,Custom Field 6,Custom Field 7,"
                  + "Custom Field 8,Consent 1,Consent 2,Preferred Status")
              .split(","));

  /** Of so many leads of a day, the last is the one before it, sent again. */
  private static final int REPEAT_EVERY = 4;

  private InventedLeads() {}

  /** The lines of the leads that came in from the start, and before the end. */
  public static Stream<List<String>> between(Entity account, Instant start, Instant end) {
    LocalDate last = LocalDate.ofInstant(end, account.zone());
    return Stream.iterate(
            LocalDate.ofInstant(start, account.zone()),
            day -> !day.isAfter(last),
            day -> day.plusDays(1))
        .flatMap(
            day ->
                account.ads().stream()
                    .flatMap(
                        ad ->
                            LongStream.range(countBefore(start, ad, day), countBefore(end, ad, day))
                                .mapToObj(number -> line(ad, day, number))));
  }

  private static long countBefore(Instant time, Entity ad, LocalDate day) {
    AdDay.Amount leads =
        new AdDay(ad, day.toEpochDay(), Market.of(ad.zone()), SimAttribution.DEFAULT)
            .amount(SimMetrics.find("native_leads").orElseThrow().top());
    return leads.valueOfFirst(leads.unitsBefore(SnapTimes.shareBefore(time, day, ad.zone())));
  }

  private static List<String> line(Entity ad, LocalDate day, long number) {
    long sender = number % REPEAT_EVERY == REPEAT_EVERY - 1 ? number - 1 : number;
    long person = SeededRandom.draw(SeededRandom.hash(ad.seed, day.toEpochDay()), sender);
    List<String> cells = new ArrayList<>(List.of(day + " 00:00:00"));
    Stream.of(EntityKind.AD_ACCOUNT, EntityKind.CAMPAIGN, EntityKind.AD_SQUAD, EntityKind.AD)
        .forEach(level -> cells.add(ad.above(level).orElseThrow().id()));
    // North America keeps the numbers from 555-0100 to 555-0199 for fiction.
    Collections.addAll(
        cells,
        "Demo",
        "Lead " + person,
        "202-555-0" + (100 + person % 100),
        "lead" + person + "@example.com");
    boolean longForm = person % 3 == 0;
    if (longForm) {
      Collections.addAll(
          cells,
          "1 Example Street",
          "Unit 2",
          "Sampleton",
          "XX",
          "00501",
          "05/04/1990",
          "Tester",
          "Example, Inc.");
      Collections.addAll(
          cells, "{Red:true, Blue:true}", "Call me \"Demo\",\nafter six", "01/02/2026");
    }
    cells.addAll(Collections.nCopies(HEADERS.indexOf("Consent 1") - cells.size(), ""));
    Collections.addAll(
        cells,
        "Send me offers:" + (person % 2 == 0),
        longForm ? "https://shop.example/terms:true" : "",
        longForm ? "Preferred" : "Non-Preferred");
    return cells;
  }
}
