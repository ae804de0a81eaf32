/** An account's local days, and the windows that they are cut into. Uses no other package. */
package snapchatads.calendar;
