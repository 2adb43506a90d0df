// Refused with: reference to travel is ambiguous
class UnrelatedParents {
    interface Boat {}
    interface Car {}
    static class Duck implements Boat, Car {}

    static String travel(Boat by) { return "sail"; }
    static String travel(Car by) { return "drive"; }

    public static void main(String[] args) {
        System.out.println(travel(new Duck()));
    }
}
