/** Runs a planned statement. */
package dev.grainline.internal.jdbc;
