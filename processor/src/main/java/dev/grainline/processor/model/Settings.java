package dev.grainline.processor.model;

import dev.grainline.Dialect;
import dev.grainline.TargetTool;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What all models of a project share.
 *
 * @param variables defaults, by lower-case name
 * @param macros SQL result types, by lower-case name
 */
public record Settings(
    String name,
    Dialect dialect,
    @Nullable String start,
    String schemaPrefix,
    SortedMap<String, String> variables,
    SortedMap<String, String> macros,
    TargetTool target,
    boolean crossProjectRefs) {}
