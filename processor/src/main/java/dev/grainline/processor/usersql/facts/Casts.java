package dev.grainline.processor.usersql.facts;

import dev.grainline.processor.grain.Datum;
import dev.grainline.processor.grain.Family;
import dev.grainline.processor.model.Additivity;
import dev.grainline.processor.model.TimeStep;
import dev.grainline.processor.usersql.binding.Node;
import dev.grainline.processor.usersql.intervals.DateParts;
import java.util.List;

/** What a cast keeps of its operand. */
record Casts(Expressions expressions, DateParts dateParts) {
  Datum of(Node node) {
    Datum operand = expressions.of(node.get("child"));
    Family family = Functions.family(node.get("cast_type"));
    return expressions.pure(
        node,
        operand.family() == Family.NULL ? Family.NULL : family,
        List.of(operand),
        cast -> {
          if (family.isTemporal()) {
            expressions.rows().strata().alias(operand, cast);
          }
          Datum outlined =
              cast.with(Outlines.ofCast(node, operand, cast, expressions.rows()))
                  .with(operand.trace());
          if (family == Family.DATE && operand.family().isZonelessTimestamp()) {
            dateParts.cut(operand, TimeStep.DAY, cast);
          }
          if (operand.family() == Family.BOOLEAN) {
            return outlined.with(outlined.amount().as(Additivity.FLAG));
          }
          return family == Family.DATE && operand.family() != Family.DATE
              ? outlined.truncatedTo(TimeStep.DAY)
              : outlined;
        });
  }
}
