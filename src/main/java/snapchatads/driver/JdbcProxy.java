package snapchatads.driver;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Stands in front of one of H2's JDBC objects, to change a few of its hundreds of methods. */
interface JdbcProxy {
  @Nullable Object handle(Object proxy, Method method, Object[] arguments) throws Throwable;

  static <T> T proxy(Class<T> type, JdbcProxy handler) {
    return type.cast(
        Proxy.newProxyInstance(
            JdbcProxy.class.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "equals" -> proxy == arguments[0];
                  case "hashCode" -> System.identityHashCode(proxy);
                  default ->
                      handler.handle(proxy, method, arguments == null ? new Object[0] : arguments);
                }));
  }

  static Object forward(Object target, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
