/** All that differs between engines. */
package dev.grainline.processor.dialect;
