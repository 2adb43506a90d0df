class NullArgument {
    static String describe(Object value) { return "an object"; }
    static String describe(String text) { return "a string"; }

    public static void main(String[] args) {
        System.out.println(describe(null));
    }
}
