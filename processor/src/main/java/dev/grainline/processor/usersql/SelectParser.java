package dev.grainline.processor.usersql;

import dev.grainline.Dialect;
import dev.grainline.internal.dialect.EngineProfile;
import dev.grainline.processor.diagnostic.Findings;
import dev.grainline.processor.diagnostic.Limit;
import dev.grainline.processor.diagnostic.Problem;
import dev.grainline.processor.usersql.binding.Engine;
import dev.grainline.processor.usersql.binding.Node;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.Token;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Has DuckDB parse a text, and refuses all but one SELECT. */
record SelectParser(SqlText text, Engine engine, Dialect dialect, Findings findings) {
  /** The tree of the text with these edits; empty after an error, which is reported. */
  Optional<Node> parse(List<Rewrite.Splice> edits) throws SQLException {
    Rewrite statement = new Rewrite(text.value(), edits);
    Node tree = engine.parse(statement.result()).orElse(null);
    if (tree == null) {
      findings.add(Limit.SQL_OPERATORS.exceededAt(text.at(0)));
      return Optional.empty();
    }
    if (tree.flag("error") && !tree.text("error_message").startsWith("Only SELECT")) {
      String message =
          tree.text("error_message")
              .replaceFirst("^syntax", "Syntax")
              .replaceFirst(
                  "^Expression type T_List.*",
                  "BETWEEN SYMMETRIC is not implemented. Order the bounds with least and greatest");
      int offset =
          tree.text("position").isEmpty()
              ? 0
              : statement.fromCodePoints(Integer.parseInt(tree.text("position")));
      findings.add(
          Problem.SQL_SYNTAX,
          text.at(offset),
          message.lines().findFirst().orElse("")
              + "."
              + (dialect == EngineProfile.EMBEDDED
                  ? ""
                  : " If the engine takes it, use a @Query with checked = false."));
      return Optional.empty();
    }
    List<Node> statements = tree.list("statements");
    Optional<Token> second =
        IntStream.range(1, text.code().size())
            .filter(i -> text.is(i - 1, ";") && !text.is(i, ";"))
            .mapToObj(text.code()::get)
            .findFirst();
    if (second.isPresent()) {
      findings.add(
          Problem.NOT_ONE_SELECT,
          text.at(second.get().start()),
          "A second statement starts here. Move it to @Before or @After.");
    } else if (statements.size() != 1
        || statements
            .get(0)
            .get("node")
            .child("from_table")
            .filter(from -> from.is("type", "SHOW_REF"))
            .isPresent()) {
      findings.add(
          Problem.NOT_ONE_SELECT,
          text.at(0),
          "The text must be one SELECT, and a PIVOT must list its values with IN. Other statements"
              + " go in @Before or @After.");
    } else {
      return Optional.of(statements.get(0).get("node"));
    }
    return Optional.empty();
  }
}
