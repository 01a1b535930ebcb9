/** Assembles builds into a dbt project. */
package dev.grainline.processor.dbt;
