/**
 * One sync from start to end: its parents, its slices side by side, and its verdict. It reads only
 * through {@code source}, and writes only through {@code destination}.
 */
package snapchatads.tap;
