import id.alamat.Fields
import id.alamat.Parser
import java.io.File
import kotlin.system.measureNanoTime

/** Enough passes for the JIT to compile the hot code. */
private const val WARM_UPS = 10
private const val PASSES = 7

/** Each result is stored, so that the JIT cannot drop its construction. */
private var latest: Any? = null

private fun read(path: String): List<String> = File(path).readText().split('\u0000').dropLast(1)

private fun report(
    name: String,
    count: Int,
    pass: () -> Unit,
) {
    repeat(WARM_UPS) { pass() }
    val best = List(PASSES) { measureNanoTime(pass) }.min()
    println("$name\t${best / count / 100 / 10.0}")
}

/** Takes PACK, INPUTS and QUERIES. Prints the microseconds that an input takes, in the best of several passes. */
fun main(arguments: Array<String>) {
    val texts = read(arguments[1])
    val queries = read(arguments[2])
    val forms = texts.map { Fields(recipient = "Dewi", address = it) }
    Parser.open(arguments[0]).use { parser ->
        val addresses = texts.map { parser.parse(it) }
        report("single", texts.size) { texts.forEach { latest = parser.parse(it) } }
        report("batch", texts.size) { latest = parser.parseBatch(texts) }
        report("orders", texts.size) { texts.forEach { latest = parser.parseAll(it) } }
        report("fields", texts.size) { forms.forEach { latest = parser.parseFields(it) } }
        report("label", texts.size) { addresses.forEach { latest = parser.label(it, 32) } }
        report("search", queries.size) { queries.forEach { latest = parser.searchRegions(it) } }
    }
}
