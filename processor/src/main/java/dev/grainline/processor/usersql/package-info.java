/** Users' SQL: parsed and bound by DuckDB, then read for lineage and keys. */
package dev.grainline.processor.usersql;
