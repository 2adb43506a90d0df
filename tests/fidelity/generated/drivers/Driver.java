import java.lang.reflect.InvocationTargetException;

/** Runs the program in each package that is named, and says how it ended. See batches.py. */
final class Driver {
    private Driver() {}

    public static void main(String[] units) throws ReflectiveOperationException {
        for (String unit : units) {
            try {
                Class.forName(unit + ".Main").getMethod("main", String[].class).invoke(null, (Object) units);
                System.out.println("@@ FINISHED");
            } catch (InvocationTargetException | ExceptionInInitializerError error) {
                System.out.println("@@ FAILED " + error.getCause());
            }
        }
    }
}
