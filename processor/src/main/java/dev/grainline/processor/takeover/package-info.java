/** Writes the records for a whole SQLMesh project, and puts them in place of its files. */
package dev.grainline.processor.takeover;
