/** Refuses what SQLMesh would get wrong in a project that is otherwise right. */
package dev.grainline.processor.sqlmesh.checks;
