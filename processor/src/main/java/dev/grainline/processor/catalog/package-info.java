/** The resolved project as one HTML file that needs no server and no network. */
package dev.grainline.processor.catalog;
