package dev.grainline.processor.model;

import dev.grainline.internal.types.Literal;
import dev.grainline.internal.types.Regex;
import java.util.List;

/** What a rule asserts. */
public sealed interface Claim {

  record Present(String column) implements AboutRow {
    @Override
    public <R> R matchRow(RowCases<R> cases) {
      return cases.of(this);
    }
  }

  /** The grain holds; NULLs count as equal. */
  record OnePerGrain() implements Claim {
    @Override
    public <R> R match(ClaimCases<R> cases) {
      return cases.of(this);
    }
  }

  /** No two rows without a NULL in these columns share them. */
  record Distinct(List<String> columns) implements Claim {
    @Override
    public <R> R match(ClaimCases<R> cases) {
      return cases.of(this);
    }
  }

  record AtLeast(String column, Literal bound, boolean inclusive) implements AboutRow {
    @Override
    public <R> R matchRow(RowCases<R> cases) {
      return cases.of(this);
    }
  }

  record AtMost(String column, Literal bound, boolean inclusive) implements AboutRow {
    @Override
    public <R> R matchRow(RowCases<R> cases) {
      return cases.of(this);
    }
  }

  record Among(String column, List<Literal> values) implements AboutRow {
    @Override
    public <R> R matchRow(RowCases<R> cases) {
      return cases.of(this);
    }
  }

  record Matching(String column, Regex regex) implements AboutRow {
    @Override
    public <R> R matchRow(RowCases<R> cases) {
      return cases.of(this);
    }
  }

  /** Of a text in code points, or of a list. */
  record OfLength(String column, int min, int max) implements AboutRow {
    @Override
    public <R> R matchRow(RowCases<R> cases) {
      return cases.of(this);
    }
  }

  /** At most so many digits before and after the point. */
  record OfDigits(String column, int integer, int fraction) implements AboutRow {
    @Override
    public <R> R matchRow(RowCases<R> cases) {
      return cases.of(this);
    }
  }

  record Holds(UserSql predicate) implements AboutRow {
    @Override
    public <R> R matchRow(RowCases<R> cases) {
      return cases.of(this);
    }
  }

  /** The query is empty; if it reads the validity columns it runs on history, not on the gate. */
  record FindsNothing(UserSql query, boolean readsValidity) implements Claim {
    @Override
    public <R> R match(ClaimCases<R> cases) {
      return cases.of(this);
    }
  }

  record Refers(Link link) implements AboutRow {
    @Override
    public <R> R matchRow(RowCases<R> cases) {
      return cases.of(this);
    }
  }

  /** No input row lacks the time, which the interval filter would drop unseen. */
  record Timed() implements Claim {
    @Override
    public <R> R match(ClaimCases<R> cases) {
      return cases.of(this);
    }
  }

  /** A view's values all convert; nothing else would evaluate them before a reader does. */
  record Converts(List<String> columns) implements Claim {
    @Override
    public <R> R match(ClaimCases<R> cases) {
      return cases.of(this);
    }
  }

  <R> R match(ClaimCases<R> cases);

  /** A claim that each row meets or breaks by itself. */
  sealed interface AboutRow extends Claim {
    <R> R matchRow(RowCases<R> cases);

    @Override
    default <R> R match(ClaimCases<R> cases) {
      return cases.of(this);
    }
  }

  /** A result for each claim, so that a new one cannot go unhandled. */
  interface ClaimCases<R> {
    R of(AboutRow ofRow);

    R of(OnePerGrain onePerGrain);

    R of(Distinct distinct);

    R of(FindsNothing findsNothing);

    R of(Timed timed);

    R of(Converts converts);
  }

  /** The same for the claims about one row. */
  interface RowCases<R> {
    R of(Present present);

    R of(AtLeast atLeast);

    R of(AtMost atMost);

    R of(Among among);

    R of(Matching matching);

    R of(OfLength ofLength);

    R of(OfDigits ofDigits);

    R of(Holds holds);

    R of(Refers refers);
  }
}
