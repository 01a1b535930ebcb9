package dev.grainline.processor.uses;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.model.Aggregation;
import dev.grainline.processor.model.UserSql;
import dev.grainline.processor.model.Value;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What values are computed from, over one kind of row. */
interface ValueIntakes {
  SqlIntakes sql();

  Stream<Intake> read(Value.Read read, Manner manner);

  /** The list whose elements the rows are. */
  Stream<Intake> element(Manner manner);

  /** All that an expression on such a row can see. */
  Stream<Spot> visible();

  default Stream<Intake> of(Value value, Manner manner) {
    if (value instanceof Value.Read read) {
      return read(read, manner);
    }
    if (value instanceof Value.JsonField field) {
      String path = field.steps().stream().map(keys -> keys.get(0)).collect(joining("."));
      return of(field.document(), manner).map(intake -> intake.inside(path));
    }
    return value instanceof Value.Expression expression
        ? of(expression.sql(), manner == Manner.COPY ? Manner.VALUE : manner)
        : element(manner);
  }

  default Stream<Intake> of(@Nullable UserSql text, Manner manner) {
    if (text == null) {
      return Stream.empty();
    }
    boolean hasMacro = text.parts().stream().anyMatch(UserSql.MacroName.class::isInstance);
    return Stream.of(
            text.uses().stream().flatMap(use -> of(use.derivation().value(), manner)),
            sql().of(text, manner),
            hasMacro
                ? visible().map(column -> Intake.possibly(column, manner))
                : Stream.<Intake>empty())
        .flatMap(intakes -> intakes);
  }

  default Stream<Intake> of(Aggregation aggregation) {
    return Stream.concat(
        Stream.ofNullable(aggregation.operand())
            .flatMap(operand -> of(operand.value(), Manner.VALUE)),
        of(aggregation.where(), Manner.FILTER));
  }
}
