import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Takes PACK and JAR... Parses in three class loaders that are alive together, as after a server's redeploys. */
public class Redeploy {
    private static final List<Object> ALIVE = new ArrayList<>();

    public static void main(String[] arguments) throws Exception {
        URL[] jars = new URL[arguments.length - 1];
        for (int i = 0; i < jars.length; i++) jars[i] = new File(arguments[i + 1]).toURI().toURL();
        while (ALIVE.size() < 3) {
            Class<?> type = new URLClassLoader(jars, null).loadClass("id.alamat.Parser");
            Object parser = type.getMethod("open", String.class).invoke(null, arguments[0]);
            Object address = type.getMethod("parse", String.class).invoke(parser, "Jl. Mawar No. 5, Tebet");
            if (!address.toString().contains("value=Jl. Mawar")) throw new AssertionError(address);
            ALIVE.add(parser);
        }
    }
}
