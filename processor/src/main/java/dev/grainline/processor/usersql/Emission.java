package dev.grainline.processor.usersql;

import dev.grainline.internal.sqltree.Quoting;
import dev.grainline.processor.model.Settings;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.SqlText;
import dev.grainline.processor.usersql.text.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns the user's text into the parts that a target prints, keeping its layout. */
final class Emission {
  private Emission() {}

  /** The parts that stand for a table's name, from one offset of the text to another. */
  record TableText(int start, int end, List<UserSql.Part> parts) {
    /** The engine's name has the project's schema prefix. */
    static TableText of(SqlText text, Analysis.TableUse use) {
      Token first = text.namePart(use.offset(), 0);
      Token last = text.namePart(use.offset(), use.written().catalog() == null ? 1 : 2);
      Token written = text.namePart(use.offset(), use.written().catalog() == null ? 0 : 1);
      String prefixed = Qualifiers.schema(use, written);
      String head = text.value().substring(first.start(), written.start());
      String rest = text.value().substring(written.end(), last.end());
      return new TableText(
          first.start(),
          last.end(),
          List.of(
              new UserSql.TablePart(
                  head + written.text() + rest,
                  head + prefixed + rest,
                  use.relation().name(),
                  false)));
    }
  }

  static List<UserSql.Part> parts(
      SqlText text,
      Settings settings,
      List<Rewrite.Splice> edits,
      List<Rewrite.Splice> respellings,
      List<Analysis.RowUse> uses,
      List<TableText> tables) {
    Map<Integer, Rewrite.Splice> replacements = new HashMap<>();
    Stream.concat(edits.stream(), respellings.stream())
        .filter(edit -> edit.start() < edit.end())
        .forEach(edit -> replacements.put(edit.start(), edit));
    Map<Integer, UserSql.Part> insertions = insertions(edits);
    Map<Integer, UserSql.Part> brackets = insertions(respellings);
    Map<Integer, Analysis.RowUse> useAt = new HashMap<>();
    uses.forEach(use -> useAt.put(use.start(), use));

    Map<Integer, TableText> tableAt = new HashMap<>();
    tables.forEach(table -> tableAt.put(table.start(), table));
    List<UserSql.Part> parts = new ArrayList<>();
    int end = text.value().stripTrailing().length();
    int next = text.value().length() - text.value().replaceFirst("^\\s*\\n", "").length();
    int lastWord =
        text.code().stream().filter(token -> !token.is(";")).mapToInt(Token::start).max().orElse(0);
    boolean endsInComment = false;
    for (Token token : text.tokens()) {
      if (token.start() < next || token.start() >= end) {
        continue;
      }
      Optional.ofNullable(brackets.remove(token.start())).ifPresent(parts::add);
      Optional.ofNullable(insertions.remove(token.start())).ifPresent(parts::add);
      Rewrite.Splice edit = replacements.get(token.start());
      Analysis.RowUse use = useAt.get(token.start());
      next = edit != null ? edit.end() : use != null ? use.end() : token.end();
      TableText table = tableAt.get(token.start());
      if (table != null) {
        parts.addAll(table.parts());
        next = table.end();
      } else if (token.type() == Token.Type.MACRO
          && (edit == null || !respellings.contains(edit))) {
        UserSql.Part macro =
            Macros.partAt(text, token, edit == null ? token.text() : edit.replacement(), settings);
        parts.add(macro);
        next = token.start() + macro.written().length();
      } else if (edit != null) {
        parts.add(
            new UserSql.Respelled(text.value().substring(edit.start(), next), edit.replacement()));
      } else if (use != null) {
        parts.add(
            new UserSql.Use(
                text.value().substring(use.start(), use.end()), use.found().derivation()));
      } else if (!token.is(";") || token.start() < lastWord) {
        parts.add(part(token));
      }
      Optional.ofNullable(brackets.remove(next)).ifPresent(parts::add);
      Optional.ofNullable(insertions.remove(next)).ifPresent(parts::add);
      endsInComment = token.text().startsWith("--");
    }
    if (endsInComment) {
      parts.add(new UserSql.LineBreak());
    }
    return parts;
  }

  /** An expression may be a bare query, which is one only in brackets. */
  static List<UserSql.Part> asOperand(SqlText text, List<UserSql.Part> parts) {
    if (!text.isAny(0, "select", "with", "from", "table")
        && !(text.is(0, "values") && text.is(1, "("))) {
      return parts;
    }
    List<UserSql.Part> bracketed = new ArrayList<>(parts);
    bracketed.add(0, new UserSql.Respelled("", "("));
    bracketed.add(new UserSql.Respelled("", ")"));
    return bracketed;
  }

  /** By their offsets. */
  private static Map<Integer, UserSql.Part> insertions(List<Rewrite.Splice> edits) {
    Map<Integer, UserSql.Part> parts = new HashMap<>();
    edits.stream()
        .filter(edit -> edit.start() == edit.end())
        .forEach(edit -> parts.put(edit.end(), new UserSql.Respelled("", edit.replacement())));
    return parts;
  }

  private static UserSql.Part part(Token token) {
    String text = token.text();
    if (text.equals("\n")) {
      return new UserSql.LineBreak();
    }
    if (token.type() == Token.Type.STRING && text.matches("(?s)'.*(\\{[{%#]|\\r).*'")) {
      return new UserSql.Respelled(text, Quoting.literal(token.value()));
    }
    return new UserSql.Verbatim(token.isCode() ? text : text.replace("\r", ""));
  }
}
