package dev.grainline.processor.model;

import java.util.List;

/** What a rule asserts. */
public sealed interface Claim {

  record Present(String column) implements Claim {}

  /** The grain holds; NULLs count as equal. */
  record OnePerGrain() implements Claim {}

  /** No two rows without a NULL in these columns share them. */
  record Distinct(List<String> columns) implements Claim {}

  record AtLeast(String column, Literal bound, boolean inclusive) implements Claim {}

  record AtMost(String column, Literal bound, boolean inclusive) implements Claim {}

  record Among(String column, List<Literal> values) implements Claim {}

  record Matching(String column, Regex regex) implements Claim {}

  /** Of a text in code points, or of a list. */
  record OfLength(String column, int min, int max) implements Claim {}

  /** At most so many digits before and after the point. */
  record OfDigits(String column, int integer, int fraction) implements Claim {}

  record Holds(UserSql predicate) implements Claim {}

  /** The query is empty; if it reads the validity columns it runs on history, not on the gate. */
  record FindsNothing(UserSql query, boolean readsValidity) implements Claim {}

  record Refers(Link link) implements Claim {}

  /** No input row lacks the time, which the interval filter would drop unseen. */
  record Timed() implements Claim {}

  /** A view's values all convert; nothing else would evaluate them before a reader does. */
  record Converts(List<String> columns) implements Claim {}
}
