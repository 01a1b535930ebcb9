package dev.grainline.processor.usersql;

import dev.grainline.internal.names.TableName;
import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.processor.usersql.binding.Engine;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The catalogs and schemas that a text writes before its tables, and before their columns. */
record Qualifiers(SqlText text, List<Analysis.TableUse> tables) {
  /** Declares the tables in the checker's one catalog, and gives the edits that name them there. */
  List<Rewrite.Splice> declareIn(Engine engine) throws SQLException {
    List<Rewrite.Splice> edits = new ArrayList<>();
    for (Analysis.TableUse use : tables) {
      TableName written = use.written();
      String schema =
          written.catalog() != null && hasNamesake(written)
              ? written.catalog() + "." + written.schema()
              : written.schema();
      engine.declare(schema, written.table(), use.relation());
      if (written.catalog() != null) {
        places(written.parts())
            .forEach(
                at ->
                    edits.add(
                        new Rewrite.Splice(
                            token(at).start(), token(at + 2).end(), Quoting.identifier(schema))));
      }
    }
    return edits;
  }

  /** A column that is written with its schema needs the project's prefix, as its table does. */
  List<Rewrite.Splice> prefixesOfColumns() {
    List<Rewrite.Splice> edits = new ArrayList<>();
    for (Analysis.TableUse use : tables.stream().filter(Qualifiers::isPrefixed).toList()) {
      TableName written = use.written();
      IntStream whole = places(written.parts()).map(at -> written.catalog() == null ? at : at + 2);
      IntStream partial =
          hasNamesake(written) ? IntStream.empty() : places(written.withoutCatalog().parts());
      IntStream.concat(whole, partial)
          .filter(at -> text.is(at + 3, "."))
          .forEach(at -> edits.add(Rewrite.Splice.of(token(at), schema(use, token(at)))));
    }
    return edits;
  }

  /** The table's schema as the engine knows it, quoted if the user's is. */
  static String schema(Analysis.TableUse use, Token written) {
    String schema = use.relation().name().schema();
    if (!isPrefixed(use)) {
      return written.text();
    }
    return written.type() == Token.Type.QUOTED ? Quoting.identifier(schema) : schema;
  }

  private static boolean isPrefixed(Analysis.TableUse use) {
    return !use.relation().name().schema().equalsIgnoreCase(use.written().schema());
  }

  /** Whether the text also reads a table of that schema and name from another catalog. */
  private boolean hasNamesake(TableName name) {
    return tables.stream()
        .map(Analysis.TableUse::written)
        .anyMatch(
            other ->
                !other.key().equals(name.key())
                    && other.withoutCatalog().key().equals(name.withoutCatalog().key()));
  }

  /** The indexes of the tokens at which a dotted name starts with these parts. */
  private IntStream places(List<String> parts) {
    return IntStream.rangeClosed(0, text.code().size() - (2 * parts.size() - 1))
        .filter(
            at ->
                IntStream.range(0, parts.size())
                    .allMatch(
                        part ->
                            text.is(at + 2 * part - 1, ".") == part > 0
                                && token(at + 2 * part).name().equalsIgnoreCase(parts.get(part))));
  }

  private Token token(int index) {
    return text.code().get(index);
  }
}
