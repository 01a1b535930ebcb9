package dev.grainline.processor.model;

import dev.grainline.internal.names.TableName;

/** A table that a project builds or declares external, and the record that makes it do so. */
public record OwnedTable(TableName name, String project, String record) {
  public String owner() {
    return record + " of the project " + project;
  }
}
