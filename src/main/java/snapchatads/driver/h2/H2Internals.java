package snapchatads.driver.h2;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.h2.engine.Mode;
import org.jspecify.annotations.Nullable;

/** Reaches the fields that H2 keeps to itself. Its version is pinned for that reason. */
final class H2Internals {
  private static final ClassValue<Map<String, Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected Map<String, Field> computeValue(Class<?> type) {
          Map<String, Field> fields = new LinkedHashMap<>();
          for (Class<?> each = type; each != Object.class; each = each.getSuperclass()) {
            for (Field field : each.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                fields.putIfAbsent(field.getName(), field);
              }
            }
          }
          return fields;
        }
      };

  private interface Reflection<T> {
    @Nullable T run() throws ReflectiveOperationException;
  }

  private H2Internals() {}

  static <T> T get(Object owner, String name, Class<T> type) {
    return find(owner, name, type).orElseThrow();
  }

  static <T> Optional<T> find(Object owner, String name, Class<T> type) {
    return Optional.ofNullable(type.cast(value(owner, field(owner, name))));
  }

  /** The list itself, or an empty one for null. */
  @SuppressWarnings("unchecked") // The caller knows the field's declaration.
  static <T> List<T> list(Object owner, String name) {
    return (List<T>) find(owner, name, List.class).orElse(List.of());
  }

  static void set(Object owner, String name, @Nullable Object value) {
    reflect(
        () -> {
          field(owner, name).set(owner, value);
          return null;
        });
  }

  static Collection<Field> fields(Object owner) {
    return FIELDS.get(owner.getClass()).values();
  }

  static @Nullable Object value(Object owner, Field field) {
    return reflect(() -> field.get(owner));
  }

  static void setStatic(Class<?> owner, String name, Object value) {
    reflect(
        () -> {
          Field field = owner.getDeclaredField(name);
          field.setAccessible(true);
          field.set(null, value);
          return null;
        });
  }

  /** H2's own modes are shared with all other databases of the process. */
  static Mode copyOf(Mode mode) {
    return Objects.requireNonNull(
        reflect(
            () -> {
              Constructor<Mode> constructor =
                  Mode.class.getDeclaredConstructor(Mode.ModeEnum.class);
              constructor.setAccessible(true);
              Mode copy = constructor.newInstance(mode.getEnum());
              fields(mode).forEach(field -> set(copy, field.getName(), value(mode, field)));
              return copy;
            }));
  }

  private static Field field(Object owner, String name) {
    return Objects.requireNonNull(FIELDS.get(owner.getClass()).get(name), name);
  }

  private static <T> @Nullable T reflect(Reflection<T> work) {
    try {
      return work.run();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This is not the version of H2 that the driver was built on.", e);
    }
  }
}
