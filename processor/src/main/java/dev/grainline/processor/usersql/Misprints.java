package dev.grainline.processor.usersql;

import dev.grainline.Dialect;
import dev.grainline.processor.usersql.text.Rewrite;
import dev.grainline.processor.usersql.text.SqlText;
import java.util.List;

/** What a target would change in users' SQL on its way to the engine. */
public interface Misprints {

  /** Respells the text so that it arrives with the meaning that it was written with. */
  List<Rewrite.Splice> corrections(SqlText text, Dialect dialect);

  /** Makes the checker's parser read the text as the engine will read what arrives. */
  List<Rewrite.Splice> forParser(SqlText text, Dialect dialect);
}
