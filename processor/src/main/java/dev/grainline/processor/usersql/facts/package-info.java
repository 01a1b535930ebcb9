/** Derives keys, lineage and what adds up from a syntax tree. */
package dev.grainline.processor.usersql.facts;
