package dev.grainline.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test of the class an empty {@link TestWarehouse}, as a parameter of the test and of
 * its {@code @BeforeEach} methods.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ExtendWith(WarehouseExtension.class)
public @interface WarehouseTest {

  /** The source roots that hold the records, from the folder in which the tests run. */
  String[] sources() default "src/main/java";
}
