import id.alamat.Parser
import java.io.File
import kotlin.system.measureNanoTime

/** Enough passes for the JIT to compile the hot code. */
private const val WARM_UPS = 10
private const val PASSES = 7

/** Each result is stored, so that the JIT cannot drop its construction. */
private var latest: Any? = null

/** Takes PACK and INPUTS. Prints the microseconds that an address takes, in the best of several passes. */
fun main(arguments: Array<String>) {
    val texts = File(arguments[1]).readLines()

    fun report(
        name: String,
        pass: () -> Unit,
    ) {
        repeat(WARM_UPS) { pass() }
        val best = List(PASSES) { measureNanoTime(pass) }.min()
        println("$name\t${best / texts.size / 100 / 10.0}")
    }
    Parser.open(arguments[0]).use { parser ->
        report("kotlin") { texts.forEach { latest = parser.parse(it) } }
        report("kotlin batch") { latest = parser.parseBatch(texts) }
    }
}
