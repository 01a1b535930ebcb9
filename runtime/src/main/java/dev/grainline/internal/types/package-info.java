/** The types of columns, and the values and files that SQL names. */
package dev.grainline.internal.types;
