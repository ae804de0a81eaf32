/**
 * What makes stats believable, shared by the driver and the sync: when two figures of spend agree,
 * and the warnings by which a statement says that its rows are in doubt. Uses no other package.
 */
package snapchatads.confirm;
