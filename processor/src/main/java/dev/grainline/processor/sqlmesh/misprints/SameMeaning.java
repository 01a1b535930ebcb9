package dev.grainline.processor.sqlmesh.misprints;

import dev.grainline.Dialect;
import dev.grainline.processor.usersql.Misprints;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.SqlText;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** For a target that passes SQL on as it is: what works under SQLMesh gives the same rows there. */
public final class SameMeaning implements Misprints {
  @Override
  public List<Rewrite.Splice> forParser(SqlText text, Dialect dialect) {
    return new MisprintedOperators(text, dialect).bracketsAroundArrows();
  }

  @Override
  public List<Rewrite.Splice> corrections(SqlText text, Dialect dialect) {
    return Stream.concat(
            forParser(text, dialect).stream(),
            IntStream.range(0, text.code().size())
                .boxed()
                .flatMap(at -> MisprintedLiterals.hugeInteger(text, at, dialect).stream()))
        .toList();
  }
}
