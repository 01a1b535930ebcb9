/** Keeps a checked-in folder equal to the generated files, without touching the user's own. */
package dev.grainline.processor.sync;
