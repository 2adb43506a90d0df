open class Shape {
    open fun name(): String = "shape"
}

class Circle : Shape() {
    override fun name(): String = "circle"

    fun roll(): String = "the member rolls"
}

fun Shape.kind(): String = "some " + this.name()

fun Circle.kind(): String = "a round " + this.name()

@Suppress("EXTENSION_SHADOWED_BY_MEMBER")
fun Circle.name(): String = "never chosen"

fun Shape.name(prefix: String): String = prefix + this.name()

fun Shape.roll(): String = "the extension rolls"

fun String.shout(): String = this + "!"

fun nearby(circle: Circle): String {
    fun Shape.kind(): String = "a local " + this.name()
    return circle.kind()
}

fun main() {
    val circle: Circle = Circle()
    val shape: Shape = circle
    println(circle.kind())
    println(shape.kind())

    println(circle.name())
    println(circle.name("my "))
    println(circle.roll())
    println(shape.roll())

    println("hello".shout())

    println(nearby(circle))
}
