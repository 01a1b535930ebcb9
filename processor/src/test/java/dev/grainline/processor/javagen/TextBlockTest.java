package dev.grainline.processor.javagen;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import com.google.testing.compile.JavaFileObjects;
import com.sun.source.tree.LiteralTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;

class TextBlockTest {
  private static final List<String> PIECES =
      List.of(
          "a", " ", "  ", "\n", "\n", "\r", "\t", "\f", "\0", "7", "\"", "\"\"\"", "\\", "u0041",
          "s", "$", "\u2003", "\u2028", "\u0085", "é");

  @Test
  void javacReadsEachBlockAsItsText() throws IOException {
    Random random = new Random(1);
    List<String> texts =
        Stream.generate(
                () ->
                    random
                        .ints(random.nextInt(10), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(joining()))
            .limit(5000)
            .toList();
    String source =
        texts.stream()
            .map(TextBlock::of)
            .collect(joining(",\n", "class Texts { String[] all = {", "}; }"));

    JavacTask javac =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(
                    null,
                    null,
                    null,
                    null,
                    null,
                    List.of(JavaFileObjects.forSourceString("Texts", source)));
    List<Object> read = new ArrayList<>();
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitLiteral(LiteralTree literal, Void unused) {
        read.add(literal.getValue());
        return null;
      }
    }.scan(javac.parse(), null);
    for (int at = 0; at < texts.size(); at++) {
      assertThat(read.get(at)).isEqualTo(texts.get(at));
    }
  }
}
