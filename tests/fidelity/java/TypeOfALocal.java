class TypeOfALocal {
    static class Animal {}
    static class Dog extends Animal {}

    static String describe(Animal animal) { return "an animal"; }
    static String describe(Dog dog) { return "a dog"; }

    static void report(Animal animal) {
        var same = animal;
        System.out.println(describe(same));
    }

    public static void main(String[] args) {
        report(new Dog());
    }
}
