/** Finds tables in databases and files, and drafts the records that declare them. */
package dev.grainline.processor.importer;
