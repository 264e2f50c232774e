import id.alamat.AlamatException
import id.alamat.Engine
import id.alamat.ErrorKind
import id.alamat.Fields
import id.alamat.Hints
import id.alamat.Labels
import id.alamat.Options
import id.alamat.Parser
import id.alamat.Provider
import org.junit.Test
import java.io.File
import java.util.concurrent.CountDownLatch
import java.util.concurrent.Executors
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith
import kotlin.test.assertNull
import kotlin.test.assertTrue

private const val MAWAR = "Jl. Mawar No. 5, Tebet, Jakarta Selatan"
private val PACK = File(System.getProperty("packs"), "id.alamat")
private val ID = Parser.open(PACK)

private fun assertError(
    kind: ErrorKind,
    words: String,
    call: () -> Unit,
) {
    val error = assertFailsWith<AlamatException>(block = call)
    assertEquals(kind, error.kind, error.message)
    assertContains(error.message.orEmpty(), words)
}

class ParserTest {
    @Test
    fun findsElementsByLabel() {
        val address = ID.parse(MAWAR)
        assertEquals("Jl. Mawar", address[Labels.STREET]?.value)
        assertNull(address[Labels.PHONE])
        assertEquals("31.74.01", address.region?.code)
        assertEquals("id", address.country)
    }

    @Test
    fun offsetsCountUtf16UnitsAfterEmojiHalfEmojiAndZeros() {
        for (noise in listOf("📦", "👩‍👩‍👧 🇮🇩", "\ud83d", "\udce6\ud83d", "\u0000")) {
            val text = "$noise Jl. Mawar No. 5, Tebet $noise 12810 $noise"
            val address = ID.parse(text)
            assertEquals(text, address.text)
            assertEquals(text.indexOf("12810"), address[Labels.POSTCODE]?.start, text)
            assertEquals(text.indexOf("Mawar") + 5, address[Labels.STREET]?.end, text)
        }
    }

    @Test
    fun offsetsPassSixteenBits() {
        val text = " ".repeat(70_000) + MAWAR
        assertEquals(70_000, ID.parse(text)[Labels.STREET]?.start)
    }

    @Test
    fun refusesATextPastTheLimit() = assertError(ErrorKind.TEXT_TOO_LONG, "limit") { ID.parse("a".repeat(300_000)) }

    @Test
    fun passesHints() {
        assertEquals(ID.parse(MAWAR), ID.parse(MAWAR, Hints(country = "ID")))
        assertError(ErrorKind.INVALID_ARGUMENT, "\"fr\"") { ID.parse(MAWAR, Hints(country = "fr")) }
        assertError(ErrorKind.INVALID_ARGUMENT, "country") { ID.parse(MAWAR, Hints(country = "id\u0000")) }
        assertError(ErrorKind.INVALID_ARGUMENT, "placeholders") { ID.parse(MAWAR, Hints(delexicalize = true)) }
    }

    @Test
    fun offsetsCountFromEachOrdersOwnText() {
        val paste = "📦 Dewi, $MAWAR\n\n🏠 Budi, Jl. Melati No. 7, Sleman"
        val orders = ID.parseAll(paste)
        assertEquals("Jl. Mawar", orders.first()[Labels.STREET]?.text)
        orders.forEach { assertContains(paste, it.text) }
        assertEquals(emptyList(), ID.parseAll(""))
    }

    @Test
    fun fieldsGiveAnAddressThatALabelPrints() {
        val address = ID.parseFields(Fields(address = "Jl. Mawar No. 5").withCity("Jakarta Selatan"))
        assertEquals("31.74", address.region?.code)
        assertContains(ID.label(address, 48).first(), "Jl. Mawar")
        assertError(ErrorKind.INVALID_ARGUMENT, "width") { ID.label(address, -1) }
    }

    @Test
    fun anEarlierCopyKeepsTheFieldsThatCameLater() {
        assertEquals(Hints("id", false, 0.5f), Hints(shipThreshold = 0.5f).copy("id", false))
        val address = ID.parse(MAWAR).copy(key = "kept")
        assertEquals("kept", address.copy(formatted = "").key)
    }

    @Test
    fun aBadTextFailsItsOwnRow() {
        val rows = ID.parseBatch(listOf("🙂 $MAWAR", "a".repeat(300_000), "", MAWAR))
        assertEquals(listOf(3, null, null, 0), rows.map { it.address?.get(Labels.STREET)?.start })
        assertEquals(listOf(null, ErrorKind.TEXT_TOO_LONG, null, null), rows.map { it.error?.kind })
        assertError(ErrorKind.TEXT_TOO_LONG, "limit") { rows[1].getOrThrow() }
        assertEquals(emptyList(), ID.parseBatch(emptyList()))
    }

    @Test
    fun aLargeBatchKeepsItsOrder() {
        val texts = List(17_000) { if (it % 100 == 0) "Jl. Mawar No. $it" else "" }
        val rows = Parser.open(PACK, Options(threads = 3)).use { it.parseBatch(texts) }
        assertEquals(texts.map { it.isEmpty() }, rows.map { it.getOrThrow().elements.isEmpty() })
    }

    @Test
    fun searchesListsAndLooksUpRegions() {
        val found = ID.searchRegions("tebet", parent = "31.74", limit = 2)
        assertEquals(listOf("Tebet", "Tebet"), found.map { it.district })
        assertEquals("11", ID.regionChildren().first().code)
        assertEquals(10, ID.regionChildren("31.74").size)
        assertEquals(-6.27, ID.region("31.74")!!.latitude!!, 0.1)
        assertNull(ID.region("00"))
        assertError(ErrorKind.INVALID_ARGUMENT, "limit") { ID.searchRegions("tebet", limit = -1) }
    }

    @Test
    fun optionsShowInTheInfo() {
        val info = Parser.open(PACK, Options(Engine.BUILTIN, Provider.CPU).withThreads(3)).use { it.info }
        assertEquals(listOf("id", PACK.length(), Engine.BUILTIN, 3), listOf<Any>(info.pack, info.packBytes, info.engine, info.threads))
        assertContains(info.labels, Labels.HOUSE_NUMBER)
        assertEquals(1, ID.info.threads)
    }

    @Test
    fun opensBytesThatMayThenChange() {
        val bytes = PACK.readBytes()
        Parser.open(bytes).use {
            bytes.fill(0)
            assertEquals(ID.parse(MAWAR), it.parse(MAWAR))
        }
    }

    @Test
    fun opensADescriptorAtAnyOffset() {
        val file = File.createTempFile("alamat", null).canonicalFile.apply { deleteOnExit() }
        file.writeBytes(ByteArray(3) + PACK.readBytes())
        val parser =
            file.inputStream().use {
                // The JVM, unlike Android, does not tell a descriptor's number.
                val descriptor = File("/proc/self/fd").listFiles()!!.single { it.canonicalFile == file }
                Parser.open(descriptor.name.toInt(), 3, PACK.length())
            }
        parser.use { assertEquals(ID.parse(MAWAR), it.parse(MAWAR)) }
    }

    @Test
    fun namesWhatWentWrongInOpening() {
        assertError(ErrorKind.IO, "tiada 📦.alamat") { Parser.open("tiada 📦.alamat") }
        assertError(ErrorKind.IO, "NUL") { Parser.open("$PACK\u0000x") }
        assertError(ErrorKind.NOT_A_PACK, "pack") { Parser.open(ByteArray(0)) }
        assertError(ErrorKind.INVALID_ARGUMENT, "descriptor") { Parser.open(-1, 0, 1) }
        assertError(ErrorKind.INVALID_ARGUMENT, "negative") { Parser.open(0, 0, -1) }
        assertError(ErrorKind.INVALID_ARGUMENT, "threads") { Parser.open(PACK, Options(threads = -1)) }
        assertError(ErrorKind.UNAVAILABLE, "CPU") { Parser.open(PACK, Options(Engine.BUILTIN, Provider.NNAPI)) }
    }

    @Test
    fun aClosedParserRefusesEveryCall() {
        val parser = Parser.open(PACK)
        repeat(2) { parser.close() }
        assertFailsWith<IllegalStateException> { parser.parse(MAWAR) }
        assertFailsWith<IllegalStateException> { parser.parseBatch(emptyList()) }
        assertFailsWith<IllegalStateException> { parser.regionChildren() }
        assertEquals(ID.info, parser.info)
    }

    @Test
    fun closingDuringCallsOnEightThreadsIsSafe() {
        val expected = ID.parse(MAWAR)
        val threads = Executors.newFixedThreadPool(8)
        repeat(5) {
            val parser = Parser.open(PACK)
            val running = CountDownLatch(8)
            val calls =
                List(8) {
                    threads.submit<Throwable> {
                        running.countDown()
                        runCatching { while (true) assertEquals(expected, parser.parse(MAWAR)) }.exceptionOrNull()
                    }
                }
            running.await()
            assertEquals(expected, parser.parse(MAWAR))
            parser.close()
            calls.forEach { assertTrue(it.get() is IllegalStateException, "${it.get()}") }
        }
        threads.shutdown()
    }
}
