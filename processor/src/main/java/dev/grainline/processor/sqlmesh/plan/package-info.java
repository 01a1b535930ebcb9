/** What an edit costs: the plan that SQLMesh will make of it, and whether history survives. */
package dev.grainline.processor.sqlmesh.plan;
