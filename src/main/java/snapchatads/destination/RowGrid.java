package snapchatads.destination;

/** What a destination that cannot delete needs, to overwrite a withdrawn row with zeros. */
public interface RowGrid {}
