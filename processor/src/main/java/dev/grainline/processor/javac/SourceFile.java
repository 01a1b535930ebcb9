package dev.grainline.processor.javac;

import static java.nio.file.FileVisitOption.FOLLOW_LINKS;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A source with the text that it had when it was read. */
final class SourceFile extends SimpleJavaFileObject {
  private final Path file;
  private final String text;

  SourceFile(Path file, String text) {
    super(file.toUri(), Kind.SOURCE);
    this.file = file;
    this.text = text;
  }

  /** Each file once, also where roots overlap. */
  static List<SourceFile> under(List<Path> roots) throws IOException {
    SortedMap<Path, Path> byRealPath = new TreeMap<>();
    for (Path root : roots) {
      try (Stream<Path> walk =
          Files.find(
              root,
              Integer.MAX_VALUE,
              (file, is) -> is.isRegularFile() && file.toString().endsWith(".java"),
              FOLLOW_LINKS)) {
        for (Path file : walk.toList()) {
          byRealPath.putIfAbsent(file.toRealPath(), file);
        }
      }
    }
    List<SourceFile> files = new ArrayList<>();
    for (Path file : byRealPath.values()) {
      files.add(new SourceFile(file, read(file)));
    }
    return files;
  }

  /** A task for the syntax trees alone, which passes over errors. */
  static JavacTask parser(List<? extends JavaFileObject> files) {
    return (JavacTask)
        ToolProvider.getSystemJavaCompiler()
            .getTask(Writer.nullWriter(), null, ignored -> {}, List.of("-proc:none"), null, files);
  }

  private static String read(Path file) throws IOException {
    try {
      String text = Files.readString(file);
      return text.startsWith("\uFEFF") ? text.substring(1) : text;
    } catch (CharacterCodingException e) {
      throw new FileSystemException(file.toString(), null, "Not UTF-8 text; save it as UTF-8");
    }
  }

  String text() {
    return text;
  }

  boolean isModuleInfo() {
    return file.endsWith("module-info.java");
  }

  boolean isPackageInfo() {
    return file.endsWith("package-info.java");
  }

  @Override
  public String getName() {
    return file.toString();
  }

  @Override
  public CharSequence getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }
}
