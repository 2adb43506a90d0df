class OverloadOfASubclass {
    static class Printer {
        String show(Object value) { return "an object"; }
    }

    static class Laser extends Printer {
        String show(String text) { return "a string"; }
    }

    static void report(Printer printer) { System.out.println(printer.show("a")); }

    public static void main(String[] args) {
        report(new Laser());
    }
}
