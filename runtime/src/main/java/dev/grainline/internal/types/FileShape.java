package dev.grainline.internal.types;

import java.util.List;

/** What to read from some data files. */
public record FileShape(FileFormat format, CsvLayout layout, List<FileColumn> columns) {}
