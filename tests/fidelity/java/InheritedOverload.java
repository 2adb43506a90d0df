class InheritedOverload {
    static class Printer {
        String show(String text) { return "a string"; }
    }

    static class Laser extends Printer {
        String show(Object value) { return "an object"; }
    }

    public static void main(String[] args) {
        System.out.println(new Laser().show("a"));
    }
}
