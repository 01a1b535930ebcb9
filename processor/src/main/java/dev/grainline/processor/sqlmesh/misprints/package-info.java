/** What SQLGlot prints with another meaning than it read. */
package dev.grainline.processor.sqlmesh.misprints;
