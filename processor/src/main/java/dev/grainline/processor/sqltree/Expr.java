package dev.grainline.processor.sqltree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SQL expression. {@link Exprs} builds them. */
public sealed interface Expr {

  /** A dotted name; every part is quoted. */
  record Name(List<String> parts) implements Expr {}

  /** A string literal. */
  record Text(String value) implements Expr {}

  /** A keyword, number or macro. Never the user's text. */
  record Raw(String sql) implements Expr {}

  record Call(String function, List<Expr> arguments) implements Expr {}

  /** {@code CAST} or {@code TRY_CAST}. */
  record Cast(String function, Expr operand, String type) implements Expr {}

  record Infix(String operator, List<Expr> operands) implements Expr {}

  /** An operator whose operands go where the pattern has {@code {}}. */
  record Template(String pattern, List<Expr> operands) implements Expr {}

  record Case(List<When> branches, @Nullable Expr otherwise) implements Expr {}

  /** One branch of a {@link Case}. */
  record When(Expr condition, Expr result) {}

  /** A window function. */
  record Window(String function, List<Expr> partition, List<Expr> order) implements Expr {}

  /** The user's SQL, line by line. */
  record User(List<String> lines) implements Expr {}

  /** A query in brackets, after a keyword such as {@code EXISTS}. */
  record Subquery(String keyword, Select query) implements Expr {}
}
