package dev.grainline.processor.javac;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.net.URLEncoder;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** Keeps generated sources off the disk; the commands need them only for javac to find. */
final class MemoryOutput extends ForwardingJavaFileManager<JavaFileManager> {
  private int count;

  MemoryOutput(JavaFileManager files) {
    super(files);
  }

  int count() {
    return count;
  }

  @Override
  public JavaFileObject getJavaFileForOutput(
      Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
    count++;
    StringWriter text = new StringWriter();
    return new SimpleJavaFileObject(
        URI.create(
            "memory:/" + URLEncoder.encode(className, UTF_8).replace('.', '/') + kind.extension),
        kind) {
      @Override
      public Writer openWriter() {
        return text;
      }

      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text.toString();
      }
    };
  }
}
