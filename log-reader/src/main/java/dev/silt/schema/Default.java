package dev.silt.schema;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * What a field reads as in entries that were written without it: a value as {@link Scalar#parse} takes it, the name of
 * an enum constant, {@code []} or <code>{}</code>. An optional field needs none; it reads as absent.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Default {
    String value();
}
