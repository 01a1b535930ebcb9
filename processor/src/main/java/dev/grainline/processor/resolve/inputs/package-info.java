/** The columns of sources, files, seeds and calendars. */
package dev.grainline.processor.resolve.inputs;
