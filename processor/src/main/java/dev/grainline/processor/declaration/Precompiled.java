package dev.grainline.processor.declaration;

import java.util.List;

/**
 * What the compilation of a record that is read from a class file left beside it.
 *
 * @param descriptor JSON; empty if there is none
 * @param inventory the JSON of its project; empty if there is none
 * @param ownModule whether it lies in this compilation's own output, as in a partial compile
 * @param missing the classes that it needs and that are not on the path
 */
public record Precompiled(
    String descriptor, String inventory, boolean ownModule, List<String> missing) {}
