using System;
using System.Reflection;

// Runs the program in each namespace that is named, and says how it ended. See batches.py.
static class Driver {
    static void Main(string[] units) {
        const BindingFlags anyStatic = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
        foreach (string unit in units) {
            try {
                Type.GetType(unit + ".Program").GetMethod("Main", anyStatic).Invoke(null, null);
                Console.WriteLine("@@ FINISHED");
            } catch (TargetInvocationException error) {
                Console.WriteLine("@@ FAILED " + error.InnerException.GetType());
            }
        }
    }
}
