/** Runs the builds of a project over JDBC, as SQLMesh would, for model tests. */
package dev.grainline.processor.runner;
