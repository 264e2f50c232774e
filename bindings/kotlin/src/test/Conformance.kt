import id.alamat.AlamatException
import id.alamat.Element
import id.alamat.Hints
import id.alamat.Parser
import id.alamat.ProblemKind
import java.io.File

private val ESCAPES = mapOf('n' to "\n", 'r' to "\r", 't' to "\t", '0' to "\u0000", '\\' to "\\")

/** Prints the Kotlin API's result for each conformance case, as JSON. */
fun main(arguments: Array<String>) {
    val parsers = mutableMapOf<String, Parser>()
    for (line in File(arguments[0]).readLines().filterNot { it.startsWith("#") }) {
        val (pack, country, escaped) = line.split("\t")
        val text = escaped.replace(Regex("""\\.""")) { ESCAPES.getValue(it.value[1]) }
        val result =
            try {
                parsers.getOrPut(pack) { Parser.open("models/$pack.alamat") }.parse(text, Hints(country.ifEmpty { null }))
            } catch (error: AlamatException) {
                mapOf("status" to fields(error.kind, "code").values.single(), "message" to error.message)
            }
        println(json(result, text))
    }
    parsers.values.forEach(Parser::close)
}

private fun json(
    value: Any?,
    source: String,
): String =
    when (value) {
        null, is Number -> "$value"
        is String -> value.asIterable().joinToString("", "\"", "\"") { "\\u%04x".format(it.code) }
        is ProblemKind -> json(value.stableName, source)
        is List<*> -> value.joinToString(",", "[", "]") { json(it, source) }
        is Map<*, *> -> value.entries.joinToString(",", "{", "}") { "\"${it.key}\":${json(it.value, source)}" }
        is Element -> json(fields(value) + fields(value, "start|end").mapValues { source.take(it.value as Int).toByteArray().size }, source)
        else -> json(fields(value), source)
    }

/** The fields whose names match, under Rust's names. */
private fun fields(
    value: Any,
    names: String = ".*",
): Map<String, Any?> =
    value.javaClass.declaredFields.filter { it.name.matches(Regex(names)) }.associate { field ->
        field.isAccessible = true
        field.name.replace(Regex("[A-Z]"), "_$0").lowercase() to field.get(value)
    }
