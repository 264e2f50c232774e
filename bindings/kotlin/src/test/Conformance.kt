import id.alamat.Address
import id.alamat.AlamatException
import id.alamat.CodeSystem
import id.alamat.Element
import id.alamat.Fields
import id.alamat.Hints
import id.alamat.Parser
import id.alamat.Unparsed
import java.io.File

private val ESCAPES = mapOf('n' to "\n", 'r' to "\r", 't' to "\t", '0' to "\u0000", '\\' to "\\")

/** Prints the Kotlin API's result for each conformance case, as JSON. */
fun main(arguments: Array<String>) {
    val parsers = mutableMapOf<String, Parser>()
    for (line in File(arguments[0]).readLines().filterNot { it.startsWith("#") }) {
        val (first, country, escaped) = line.split("\t")
        val (pack, call) = "$first:".split(":")
        val text = escaped.replace(Regex("""\\.""")) { ESCAPES.getValue(it.value[1]) }
        val result =
            try {
                answer(parsers.getOrPut(pack) { Parser.open("models/$pack.alamat") }, call, country, text)
            } catch (error: AlamatException) {
                mapOf("status" to fields(error.kind, "code").values.single(), "message" to error.message)
            }
        println(json(result, text))
    }
    parsers.values.forEach(Parser::close)
}

private fun answer(
    parser: Parser,
    call: String,
    country: String,
    text: String,
): Any? {
    val hints = Hints(country.ifEmpty { null }, shipThreshold = 1f.takeIf { call == "strict" })
    return when (call) {
        "", "strict" -> parser.parse(text, hints)
        "all" -> parser.parseAll(text, hints)
        "fields" -> parser.parseFields(form(text.split("|").map { it.ifEmpty { null } }), hints)
        "label" -> parser.label(parser.parse(text, hints), 32)
        else -> parser.regionByCode(CodeSystem.valueOf(call.uppercase()), text)
    }
}

private fun form(values: List<String?>) =
    Fields(values[0], values[1], values[2], values[3], values[4], values[5], values[6], values[7], values[8])

private fun json(
    value: Any?,
    source: String,
): String =
    when (value) {
        null, is Number -> "$value"
        is String -> value.asIterable().joinToString("", "\"", "\"") { "\\u%04x".format(it.code) }
        is Enum<*> -> json(fields(value, "stableName").values.single(), source)
        is List<*> -> value.joinToString(",", "[", "]") { json(it, source) }
        is Map<*, *> -> value.entries.joinToString(",", "{", "}") { "\"${it.key}\":${json(it.value, source)}" }
        is Address -> json(fields(value), value.text)
        is Element, is Unparsed -> json(fields(value) + byteOffsets(value, source), source)
        else -> json(fields(value), source)
    }

private fun byteOffsets(
    span: Any,
    source: String,
) = fields(span, "start|end").mapValues { source.take(it.value as Int).toByteArray().size }

/** The fields whose names match, under Rust's names. */
private fun fields(
    value: Any,
    names: String = ".*",
): Map<String, Any?> =
    value.javaClass.declaredFields.filter { it.name.matches(Regex(names)) }.associate { field ->
        field.isAccessible = true
        field.name.replace(Regex("[A-Z]"), "_$0").lowercase() to field.get(value)
    }
