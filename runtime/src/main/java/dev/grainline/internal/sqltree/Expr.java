package dev.grainline.internal.sqltree;

import dev.grainline.internal.types.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A SQL expression. {@link Exprs} builds them. */
public sealed interface Expr
    permits Expr.Name,
        Expr.Text,
        Expr.Raw,
        Expr.Call,
        Expr.Cast,
        Expr.Infix,
        Expr.Template,
        Expr.Case,
        Expr.Window,
        Expr.User,
        Expr.NewLine,
        Expr.Subquery,
        Hole {

  /** A dotted name; every part is quoted. */
  record Name(List<String> parts) implements Expr {}

  /** A string literal. */
  record Text(String value) implements Expr {}

  /** A keyword or number. It is the user's text only inside {@link User}. */
  record Raw(String sql) implements Expr {}

  record Call(String function, List<Expr> arguments) implements Expr {}

  /** {@code CAST}, or {@code TRY_CAST} if it is lenient. */
  record Cast(Expr operand, ColumnType type, boolean lenient) implements Expr {}

  record Infix(InfixOperator operator, List<Expr> operands) implements Expr {}

  /** An operator whose operands go where the pattern has {@code {}}. */
  record Template(String pattern, List<Expr> operands) implements Expr {}

  record Case(List<When> branches, @Nullable Expr otherwise) implements Expr {}

  /** One branch of a {@link Case}. */
  record When(Expr condition, Expr result) {}

  record Window(Expr function, List<Expr> partition, List<Expr> order) implements Expr {}

  /** The user's SQL, whose pieces follow each other with nothing between them. */
  record User(List<Expr> pieces) implements Expr {}

  /** A line end in {@link User}, after which the printer indents. */
  record NewLine() implements Expr {}

  /** A query in brackets, after a keyword such as {@code EXISTS}. */
  record Subquery(String keyword, Select query) implements Expr {}
}
