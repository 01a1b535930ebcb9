/** The names of tables and types, and the way out of a misspelt one. */
package dev.grainline.internal.names;
