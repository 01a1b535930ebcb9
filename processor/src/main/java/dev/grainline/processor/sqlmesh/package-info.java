/** From the model to the files of a SQLMesh project. */
package dev.grainline.processor.sqlmesh;
