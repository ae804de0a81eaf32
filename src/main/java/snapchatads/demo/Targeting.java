package snapchatads.demo;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import snapchatads.demo.http.Call;
import snapchatads.demo.http.JsonFields;
import snapchatads.demo.http.PageSlice;
import snapchatads.demo.http.Refusal;
import snapchatads.demo.http.SimReply;
import snapchatads.demo.samples.Template;
import snapchatads.demo.world.Places;

/** Serves the lists under {@code /targeting}, which are the same in every world. */
public final class Targeting {
  private Targeting() {}

  static SimReply answer(Call call, String path) {
    boolean byCountry = path.startsWith("v1/");
    call.allowOnly(
        byCountry
            ? List.of("limit", "cursor", "country_code", "is_hec")
            : List.of("limit", "cursor"));
    String country = call.parameter("country_code");
    if (byCountry && !country.matches(path.endsWith("/shp") ? "us" : "[a-z]{2}")) {
      throw Refusal.invalid("country_code", country);
    }

    List<JsonFields> rows =
        rows(path, call.flag("is_hec")).orElseThrow(() -> Refusal.notFound(call));
    int limit =
        path.endsWith("/postal_code")
            ? PageSlice.limit(call, 10, 10_000, 1000)
            : PageSlice.limit(call, 1, 1000, 1000);
    PageSlice<JsonFields> page = PageSlice.of(call, rows, limit);
    String singular = path.substring(path.lastIndexOf('/') + 1);
    return SimReply.items("targeting_dimensions", singular, page.items(), page.paging());
  }

  /** The rows of a path; none for one that is unknown or retired. */
  public static Optional<List<JsonFields>> rows(String path, boolean restricted) {
    Stream<String> rows = path.startsWith("geo/") ? Geography.rows(path) : other(path, restricted);
    return Optional.ofNullable(rows)
        .map(all -> all.map(row -> new Template("{" + row + "}").fields()).toList());
  }

  private static @Nullable Stream<String> other(String path, boolean restricted) {
    return switch (path) {
      case "demographics/age_group" ->
          named("13-17=13-17", "18-20=18-20", "21-24=21-24", "25-34=25-34", "35+=35+");
      case "demographics/gender" -> named("MALE=Male", "FEMALE=Female", "OTHER=Other");
      case "demographics/languages" ->
          named("ar=Arabic", "de=German", "en=English", "nb=Norwegian");
      case "demographics/advanced_demographics" ->
          tree("EXPD_", "Household", 6, "parent_id", "source:'EXPERIAN',");
      case "device/connection_type" -> named("1=WIFI", "2=CELL");
      case "device/os_type" -> named("1=iOS", "2=ANDROID", "3=WEB");
      case "device/iOS/os_version" -> named("150=15.0", "160=16.0", "170=17.0", "180=18.0");
      case "device/ANDROID/os_version" -> named("26=8.0", "26=8.0.0", "27=8.1", "33=13", "34=14");
      case "device/carrier" ->
          Stream.of(
              "id:'US_NORTH', name:'North Mobile', valid_country:'us'",
              "id:'DE_FUNK', name:'Funknetz', valid_country:'de', deprecated:true");
      case "device/marketing_name" ->
          IntStream.range(0, 1100)
              .mapToObj(i -> Places.MAKES.get(i % Places.MAKES.size()) + "/Model " + i)
              .map(model -> "id:'" + model + "/', name:'" + model.replace("/", " > ") + "'");
      case "v1/interests/scls" -> interests("SLC_", "Lifestyle", 30, restricted);
      case "v1/interests/vac" -> interests("VAC_", "Visitors", 8, restricted);
      case "v1/interests/shp" -> tree("SHP_", "Shoppers", 8, "parentId", "source:'SNAP',");
      // No longer documented, but other clients still read it.
      case "interests/scls" -> tree("SLC_", "Lifestyle", 30, "parent_id", "source:'SNAP',");
      case "interests/nln" -> tree("NLN_", "Buyers", 1050, "parent_id", "source:'NIELSEN',");
      case "location/categories_loi" -> tree("LOI_", "Venues", 12, "parent_id", "");
      default -> null;
    };
  }

  private static Stream<String> named(String... pairs) {
    return Stream.of(pairs).map(pair -> "id:'" + pair.replace("=", "', name:'") + "'");
  }

  private static Stream<String> interests(
      String prefix, String name, int count, boolean restricted) {
    String more = "source:'SNAP', is_hec:" + restricted + ",";
    return tree(
        restricted ? prefix + "HEC_" : prefix, name, restricted ? 3 : count, "parent_id", more);
  }

  /** Categories of which the first is the parent of the rest, and the last is deprecated. */
  private static Stream<String> tree(
      String prefix, String name, int count, String parentKey, String more) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(
            i ->
                ("id:'" + prefix + i + "', name:'" + name + " " + i + "'," + more)
                    + (i == count ? "deprecated:true," : "")
                    + ("path:'/" + name + " 1")
                    + (i == 1
                        ? "'"
                        : "/" + name + " " + i + "'," + parentKey + ":'" + prefix + "1'"));
  }
}
