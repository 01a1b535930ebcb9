package dev.grainline.processor.javagen;

import static java.util.stream.Collectors.toMap;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Blob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * Declares the members of a reader, with code in which {@code $List:T} names a class of the JDK.
 */
final class Members {
  private static final Pattern TYPE = Pattern.compile("\\$([A-Z]\\w+):T");

  private static final Map<String, Class<?>> TYPES =
      Stream.of(
              ArrayList.class,
              AtomicBoolean.class,
              BigDecimal.class,
              Blob.class,
              ChronoUnit.class,
              Collections.class,
              Collectors.class,
              DateTimeException.class,
              Duration.class,
              IllegalArgumentException.class,
              Instant.class,
              List.class,
              LocalDate.class,
              LocalDateTime.class,
              LocalTime.class,
              Long.class,
              Matcher.class,
              Object.class,
              Objects.class,
              OffsetDateTime.class,
              Pattern.class,
              PreparedStatement.class,
              ResultSet.class,
              RoundingMode.class,
              RuntimeException.class,
              SQLDataException.class,
              SQLException.class,
              Statement.class,
              Stream.class,
              String.class,
              ZoneId.class,
              ZoneOffset.class)
          .collect(toMap(Class::getSimpleName, type -> type));

  private Members() {}

  /** The arguments fill the other placeholders, in order. */
  static CodeBlock code(String text, Object... arguments) {
    CodeBlock.Builder code = CodeBlock.builder();
    Iterator<Object> given = List.of(arguments).iterator();
    for (String part : text.split("(?=\\$)", -1)) {
      Matcher type = TYPE.matcher(part);
      if (type.lookingAt()) {
        code.add("$T" + part.substring(type.end()), TYPES.get(type.group(1)));
      } else if (part.startsWith("$")) {
        code.add(part, given.next());
      } else {
        code.add(part);
      }
    }
    return code.build();
  }

  static MethodSpec.Builder shown(TypeName returned, String name, String javadoc) {
    return MethodSpec.methodBuilder(name)
        .addJavadoc(javadoc + "\n")
        .addModifiers(Modifier.PUBLIC)
        .returns(returned);
  }

  static MethodSpec.Builder hidden(TypeName returned, String name) {
    return MethodSpec.methodBuilder(name).addModifiers(Modifier.PRIVATE).returns(returned);
  }

  /** An immutable nested class that only the reader can make. */
  static TypeSpec.Builder holder(ClassName name, String javadoc, ParameterSpec... fields) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addJavadoc(javadoc + "\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL);
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE);
    for (ParameterSpec field : fields) {
      type.addField(field.type(), field.name(), Modifier.PRIVATE, Modifier.FINAL);
      constructor.addParameter(field).addStatement("this.$1N = $1N", field);
    }
    return type.addMethod(constructor.build());
  }

  static ParameterSpec named(TypeName type, String name) {
    return ParameterSpec.builder(type, name).build();
  }
}
