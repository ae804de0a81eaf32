package snapchatads.demo.samples;

import java.util.List;
import snapchatads.demo.world.Entity;

/**
 * What entities of one kind look like, as {@link Template} text in which every field ends in a
 * comma. They take the variations in turn, and a variation's fields win over the common ones.
 */
record Samples(String common, List<String> variations) {
  static final String ID = "id:'$id',";
  static final String TIMES = "created_at:'$created', updated_at:'$updated',";
  static final String NAMED = ID + TIMES + "name:'$name',";

  static Samples of(String common, String... variations) {
    return new Samples(common, variations.length == 0 ? List.of("") : List.of(variations));
  }

  String pick(Entity entity) {
    return variations.get(entity.ordinal % variations.size()) + common;
  }
}
