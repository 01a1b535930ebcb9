/** Has DuckDB parse and bind SQL of any dialect. */
package dev.grainline.processor.usersql.binding;
