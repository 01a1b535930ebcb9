package dev.grainline;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that some files of a {@link FileSource}, such as older ones, lack this column. Their rows
 * have NULL or the {@link Default} there, and no run warns of it.
 *
 * <pre>{@code
 * @FileSource("landing/planes/*.csv")
 * record PlaneFile(@Grain String tailnum, @MayBeMissing Integer seats) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface MayBeMissing {}
