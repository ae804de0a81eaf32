/**
 * What a sync writes to: typed rows, slice by slice, and the state that covers them. Each kind of
 * destination has a package below this one. None knows Snapchat or the source. Uses {@code row} and
 * {@code singer}.
 */
package snapchatads.destination;
