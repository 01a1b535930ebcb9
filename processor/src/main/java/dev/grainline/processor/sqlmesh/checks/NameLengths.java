package dev.grainline.processor.sqlmesh.checks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.model.Body;
import dev.grainline.processor.model.Column;
import dev.grainline.processor.model.Companion;
import dev.grainline.processor.model.Kind;
import dev.grainline.processor.model.Model;
import dev.grainline.processor.model.ModelGraph;
import dev.grainline.processor.model.Rejected;
import dev.grainline.processor.sqlmesh.Companions;

/** An engine's limit on names, with all that SQLMesh adds to them. */
final class NameLengths {
  /** {@code <schema>__<table>__<ten digits>}. */
  private static final int PHYSICAL = 14;

  /** {@code __dev}, the copy that an environment gets to preview a change in. */
  private static final int PREVIEW = 5;

  /** {@code __temp_..._<eight letters>}, of an SCD2 merge, which also runs on a preview. */
  private static final int MERGE = 16;

  /** {@code _schema_tmp}, made in production for each table that an edit keeps. */
  private static final int MIGRATION = 11;

  private NameLengths() {}

  static void check(Model model, ModelGraph graph, String engine, int limit, Findings findings) {
    boolean view = model.kind() instanceof Kind.AsView;
    int room = Integer.MAX_VALUE;
    if (model.kind() instanceof Kind.History) {
      room = limit - PHYSICAL - PREVIEW - MERGE;
    } else if (!model.relation().isForeign()) {
      room =
          room(limit, !view && !(model.body() instanceof Body.SeedFile seed && seed.isPlainText()));
    }
    for (Companion companion : Companions.of(model, graph)) {
      boolean migrated = companion != Companion.TEXT && !(companion == Companion.REJECTED && view);
      room = Math.min(room, room(limit, migrated) - companion.suffix().length());
    }
    int length = model.home().schema().length() + model.home().table().length();
    if (length > room) {
      findings.add(
          Problem.NAME_TOO_LONG,
          model.origin(),
          engine,
          limit,
          "SQLMesh's prefix, hash and suffixes leave "
              + room
              + " for schema and table; "
              + model.home()
              + " has "
              + length,
          // Neither @Source nor @DateDimension has a name.
          model.relation().isForeign() || model.body() instanceof Body.Calendar
              ? "another name for the record, after which the table is named"
              : "name = \"...\"");
    }
    // The SCD2 merge prefixes each column with t_.
    int columnRoom =
        limit
            - (model.relation().history() ? 2 : 0)
            - (model.quarantines() ? Rejected.keyColumn("").length() : 0);
    for (Column column : model.relation().columns()) {
      int bytes = column.name().getBytes(UTF_8).length;
      if (bytes > columnRoom) {
        findings.add(
            Problem.NAME_TOO_LONG,
            model.originOf(column.name()),
            engine,
            limit,
            "this model has " + columnRoom + " for a column; " + column.name() + " has " + bytes,
            "@Column");
      }
    }
  }

  /** SQLMesh migrates neither a view nor a seed. */
  private static int room(int limit, boolean migrated) {
    return limit - PHYSICAL - (migrated ? MIGRATION : PREVIEW);
  }
}
