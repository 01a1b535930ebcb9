package dev.grainline.processor.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Rejected;

/** PostgreSQL's limit on names, with all that SQLMesh adds to them. */
final class NameLengths {
  private static final int LIMIT = 63;

  /** {@code <schema>__<table>__<ten digits>__dev}. */
  private static final int PHYSICAL = 19;

  /** The temporary table of an SCD2 merge. */
  private static final int MERGE = 16;

  /** {@code _schema_tmp}, the table against which a forward-only change is compared. */
  private static final int MIGRATION = 11;

  private NameLengths() {}

  static void check(Model model, ModelGraph graph, Findings findings) {
    int room = Integer.MAX_VALUE;
    if (!model.relation().isForeign()) {
      room =
          LIMIT
              - PHYSICAL
              - (model.kind() instanceof Kind.History
                  ? MERGE
                  : model.kind() instanceof Kind.ByKey ? MIGRATION : 0);
    }
    for (Companion companion : Companion.of(model, graph)) {
      room = Math.min(room, LIMIT - PHYSICAL - companion.suffix().length());
    }
    int length = model.home().schema().length() + model.home().table().length();
    if (length > room) {
      findings.add(
          Problem.NAME_TOO_LONG,
          model.origin(),
          "SQLMesh's prefix, hash and suffixes leave "
              + room
              + " for schema and table; "
              + model.home()
              + " has "
              + length,
          "name = \"...\"");
    }
    // The SCD2 merge prefixes each column with t_.
    int columnRoom =
        LIMIT
            - (model.relation().history() ? 2 : 0)
            - (model.quarantines() ? Rejected.keyColumn("").length() : 0);
    for (Column column : model.relation().columns()) {
      int bytes = column.name().getBytes(UTF_8).length;
      if (bytes > columnRoom) {
        findings.add(
            Problem.NAME_TOO_LONG,
            model.originOf(column.name()),
            "this model has " + columnRoom + " for a column; " + column.name() + " has " + bytes,
            "@Column");
      }
    }
  }
}
