package dev.grainline.junit;

import static java.util.Objects.requireNonNull;

import dev.grainline.processor.project.ResolvedProject;
import dev.grainline.processor.sync.Refusal;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** Resolves a project once for all tests, and closes each test's warehouse. */
final class WarehouseExtension implements ParameterResolver, AfterEachCallback {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(WarehouseExtension.class);

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == TestWarehouse.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    if (context.getTestMethod().isEmpty()) {
      throw new ParameterResolutionException(
          "Each test has its own TestWarehouse. Take it as a parameter of a test or of a"
              + " @BeforeEach method.");
    }
    List<String> roots =
        List.of(
            AnnotationSupport.findAnnotation(
                    context.getRequiredTestClass(),
                    WarehouseTest.class,
                    context.getEnclosingTestClasses())
                .orElseThrow()
                .sources());
    ResolvedProject project =
        (ResolvedProject) stored(context.getRoot(), roots, () -> resolve(roots));
    return stored(context, context.getUniqueId(), () -> new TestWarehouse(project));
  }

  @Override
  public void afterEach(ExtensionContext context) throws SQLException {
    if (context.getStore(NAMESPACE).remove(context.getUniqueId())
        instanceof TestWarehouse warehouse) {
      warehouse.close();
    }
  }

  // JUnit 5 has no other method for this.
  @SuppressWarnings("deprecation")
  private static Object stored(ExtensionContext context, Object key, Supplier<Object> make) {
    return requireNonNull(
        context.getStore(NAMESPACE).getOrComputeIfAbsent(key, unused -> make.get()));
  }

  private static ResolvedProject resolve(List<String> sources) {
    List<Path> roots = sources.stream().map(root -> Path.of(root).toAbsolutePath()).toList();
    for (Path root : roots) {
      if (!Files.exists(root)) {
        throw new ExtensionConfigurationException(
            "There is no " + root + ". Name the folder of the records in @WarehouseTest(sources).");
      }
    }
    List<Path> classPath =
        Stream.of("java.class.path", "jdk.module.path")
            .flatMap(
                property -> Stream.of(System.getProperty(property, "").split(File.pathSeparator)))
            .filter(entry -> !entry.isEmpty())
            .map(Path::of)
            .toList();
    try {
      return ResolvedProject.of(roots, classPath);
    } catch (IOException | Refusal e) {
      throw new ExtensionConfigurationException(String.valueOf(e.getMessage()));
    }
  }
}
