/** From declarations to the model: names, types, paths and the graph. */
package dev.grainline.processor.resolve;
