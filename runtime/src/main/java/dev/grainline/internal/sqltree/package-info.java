/** A small tree of SQL and its printer: the one place that quotes, escapes and lays out. */
package dev.grainline.internal.sqltree;
