package dev.grainline.processor.format;

/**
 * A record whose components are the fields of a stored file, so their names are fixed for good. It
 * holds no type of the model, which is free to change.
 */
interface StoredForm {}
