package dev.silt.typed.internal;

import dev.silt.schema.SchemaException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;

/**
 * Records are taken apart and put together by one method handle each. The JVM compiles such a handle, with all that is
 * bound into it, as if it had been written by hand.
 */
final class Handles {
    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

    private Handles() {}

    /** The one abstract method of an interface, on a receiver. */
    static <T> MethodHandle of(Class<T> functional, T receiver) {
        return unreflect(Arrays.stream(functional.getMethods())
                        .filter(method -> !method.isDefault())
                        .findFirst()
                        .orElseThrow())
                .bindTo(receiver);
    }

    static MethodHandle constructor(Class<?> record) {
        try {
            return unreflect(record.getDeclaredConstructor(Arrays.stream(record.getRecordComponents())
                    .map(RecordComponent::getType)
                    .toArray(Class<?>[]::new)));
        } catch (NoSuchMethodException e) {
            throw new LinkageError("A record without its canonical constructor", e);
        }
    }

    static MethodHandle unreflect(Executable member) {
        member.trySetAccessible();
        try {
            return member instanceof Method method
                    ? LOOKUP.unreflect(method)
                    : LOOKUP.unreflectConstructor((Constructor<?>) member).asFixedArity();
        } catch (IllegalAccessException e) {
            Class<?> type = member.getDeclaringClass();
            throw new SchemaException("Silt cannot reach " + type.getName() + ". Make it public and exported, or add"
                    + " 'opens " + type.getPackageName() + ";' to its module.");
        }
    }

    /** Neither accessors nor canonical constructors can declare checked exceptions. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException e ? e : new IllegalStateException(thrown);
    }
}
