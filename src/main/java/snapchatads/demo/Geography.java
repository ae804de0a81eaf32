package snapchatads.demo;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.demo.world.Places;

/** The rows of the geographic targeting lists. */
final class Geography {
  private static final Pattern WITHIN =
      Pattern.compile("geo/([a-z]{2})/(region|metro|postal_code)");
  private static final List<Country> COUNTRIES =
      List.of(
          new Country(840, "us", "usa", "united states", 6, "north america", "38.9", "-77.04"),
          new Country(124, "ca", "can", "canada", 6, "north america", "45.42", "-75.7"),
          new Country(36, "au", "aus", "australia", 3, "oceania", "-35.28", "149.13"),
          new Country(826, "uk", "gbr", "united kingdom", 5, "europe", "51.51", "-0.13"),
          new Country(578, "no", "nor", "norway", 5, "europe", "59.91", "10.75"),
          new Country(276, "de", "deu", "germany", 5, "europe", "52.52", "13.4"),
          new Country(250, "fr", "fra", "france", 5, "europe", "48.86", "2.35"),
          new Country(784, "ae", "are", "united arab emirates", 4, "asia", "24.45", "54.38"));

  private record Country(
      int id,
      String code2,
      String code,
      String name,
      int continentId,
      String continent,
      String lat,
      String lon) {
    String fields() {
      return "lat:%s, lon:%s, continent:{id:'%s', name:'%s'}, country:{id:'%s', name:'%s', code:'%s', code2:'%s'},"
          .formatted(lat, lon, continentId, continent, id, name, code, code2);
    }

    Stream<String> rows(String list) {
      boolean us = code2.equals("us");
      List<String> regions = us ? Places.states() : List.of("N", "E", "S", "W");
      int count =
          switch (list) {
            case "region" -> regions.size();
            case "metro" -> us ? Places.METROS : 3;
            default -> 40;
          };
      return IntStream.range(0, count)
          .mapToObj(
              i -> fields() + row(list, i, regions.get(i % regions.size()), i % regions.size()));
    }

    private String row(String list, int index, String regionCode, int regionIndex) {
      String region =
          "region:{id:'%s', code:'%s', name:'Region %s'},"
              .formatted(id * 100 + regionIndex, regionCode, regionCode);
      int metro = (code2.equals("us") ? 500 : id * 1000) + index;
      return switch (list) {
        case "region" -> region;
        case "metro" ->
            "metro:{id:'" + metro + "', name:'Metro " + metro + "', regions:'" + regionCode + "'}";
        // Every country has the same codes, with a leading zero.
        default ->
            "%s postalCode:'0%s', city:{id:'%s', name:'Town %s'}"
                .formatted(region, 1001 + index, id * 1000 + index, index + 1);
      };
    }
  }

  private Geography() {}

  /** Null for an unknown path; no rows for a country that is not listed. */
  static @Nullable Stream<String> rows(String path) {
    if (path.equals("geo/country")) {
      return COUNTRIES.stream().map(Country::fields);
    }
    Matcher within = WITHIN.matcher(path);
    if (!within.matches()) {
      return null;
    }
    String code = within.group(1).replace("gb", "uk");
    return COUNTRIES.stream()
        .filter(country -> country.code2.equals(code))
        .flatMap(country -> country.rows(within.group(2)));
  }
}
