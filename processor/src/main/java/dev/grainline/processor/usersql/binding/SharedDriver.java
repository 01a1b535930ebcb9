package dev.grainline.processor.usersql.binding;

import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.duckdb.DuckDBDriver;

/**
 * One DuckDB driver per JVM. Build tools give each module a class loader of its own, and each would
 * unpack and keep its own copy of the native library. An MBean server is the JDK's one registry
 * that all class loaders see.
 */
public final class SharedDriver {
  private static final String DOMAIN = "dev.grainline";

  private SharedDriver() {}

  public static Connection connect(String url, Properties properties) throws SQLException {
    try {
      URL jar = DuckDBDriver.class.getProtectionDomain().getCodeSource().getLocation();
      ObjectName name = new ObjectName(DOMAIN, "duckdb", ObjectName.quote(jar.toString()));
      return (Connection)
          registry(name, jar)
              .invoke(
                  name,
                  "connect",
                  new Object[] {url, properties},
                  new String[] {String.class.getName(), Properties.class.getName()});
    } catch (JMException | JMRuntimeException | ReflectiveOperationException | LinkageError e) {
      Throwable cause = e;
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw new SQLException(cause.toString(), e);
    }
  }

  // Each class loader has its own copy of this class, so the lock must be one of the JDK's.
  @SuppressWarnings("LockOnNonEnclosingClassLiteral")
  private static MBeanServer registry(ObjectName name, URL jar)
      throws JMException, ReflectiveOperationException {
    synchronized (MBeanServerFactory.class) {
      MBeanServer server =
          MBeanServerFactory.findMBeanServer(null).stream()
              .filter(known -> DOMAIN.equals(known.getDefaultDomain()))
              .findFirst()
              .orElseGet(() -> MBeanServerFactory.createMBeanServer(DOMAIN));
      if (!server.isRegistered(name)) {
        // Never closed, unlike the processor's own loader.
        ClassLoader loader =
            new URLClassLoader(new URL[] {jar}, ClassLoader.getPlatformClassLoader());
        Driver driver =
            loader
                .loadClass("org.duckdb.DuckDBDriver")
                .asSubclass(Driver.class)
                .getConstructor()
                .newInstance();
        server.registerMBean(new StandardMBean(driver, Driver.class), name);
      }
      return server;
    }
  }
}
