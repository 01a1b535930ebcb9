/** All that differs between engines. */
package dev.grainline.internal.dialect;
