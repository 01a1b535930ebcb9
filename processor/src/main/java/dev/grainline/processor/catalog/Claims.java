package dev.grainline.processor.catalog;

import static java.util.stream.Collectors.joining;

import dev.grainline.processor.model.Claim;
import dev.grainline.processor.model.Literal;
import dev.grainline.processor.model.Rule;
import dev.grainline.processor.model.UserSql;
import java.util.List;
import java.util.Locale;

/** Puts rules into words. */
final class Claims {
  private Claims() {}

  static Contents.Assertion describe(Rule rule, List<String> grain) {
    return new Contents.Assertion(
        rule.name(),
        words(rule.claim(), grain),
        rule.sql().map(Claims::text).orElse(null),
        rule.onFail().name().toLowerCase(Locale.ROOT));
  }

  private static String words(Claim claim, List<String> grain) {
    if (claim instanceof Claim.Present present) {
      return present.column() + " is never NULL";
    }
    if (claim instanceof Claim.OnePerGrain) {
      return grain.isEmpty() ? "there is one row" : "one row per " + String.join(", ", grain);
    }
    if (claim instanceof Claim.Distinct distinct) {
      return "no two rows share " + String.join(", ", distinct.columns());
    }
    if (claim instanceof Claim.AtLeast least) {
      return least.column()
          + (least.inclusive() ? " is at least " : " is above ")
          + least.bound().text();
    }
    if (claim instanceof Claim.AtMost most) {
      return most.column()
          + (most.inclusive() ? " is at most " : " is below ")
          + most.bound().text();
    }
    if (claim instanceof Claim.Among among) {
      return among.column()
          + " is one of "
          + among.values().stream().map(Literal::text).collect(joining(", "));
    }
    if (claim instanceof Claim.Matching matching) {
      return matching.column() + " matches " + matching.regex().text();
    }
    if (claim instanceof Claim.OfLength length) {
      return length.column()
          + " has a length of "
          + length.min()
          + (length.max() == Integer.MAX_VALUE ? " or more" : " to " + length.max());
    }
    if (claim instanceof Claim.OfDigits digits) {
      return digits.column()
          + " has at most "
          + digits.integer()
          + " digits before the point and "
          + digits.fraction()
          + " after it";
    }
    if (claim instanceof Claim.Refers refers) {
      return refers.link().pairs().stream().map(pair -> pair.ours().name()).collect(joining(", "))
          + " is found in "
          + refers.link().target().name();
    }
    if (claim instanceof Claim.Timed) {
      return "every input row has a time";
    }
    if (claim instanceof Claim.Converts converts) {
      return "every value of " + String.join(", ", converts.columns()) + " converts";
    }

    return claim instanceof Claim.Holds ? "every row meets" : "no row is found by";
  }

  private static String text(UserSql sql) {
    return sql.parts().stream().map(Claims::text).collect(joining());
  }

  private static String text(UserSql.Part part) {
    if (part instanceof UserSql.Verbatim verbatim) {
      return verbatim.text();
    }
    if (part instanceof UserSql.Respelled respelled) {
      return respelled.written();
    }
    if (part instanceof UserSql.Use use) {
      return use.written();
    }
    return part instanceof UserSql.ThisModel ? "@this_model" : "\n";
  }
}
