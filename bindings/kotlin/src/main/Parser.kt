package id.alamat

import java.io.File

/**
 * Parses addresses with one pack. Open one, share it between threads, and close it when you are done.
 *
 * A call that fails throws [AlamatException]; one on a closed parser throws [IllegalStateException].
 */
public class Parser private constructor(
    private val handle: Long,
) : AutoCloseable {
    @Volatile
    private var closed = false

    /** The pack, and the engine and provider that really run. */
    public val info: Info = read(Native.info(handle)) { info() }

    /** Parses one address, or a message that holds one. */
    @JvmOverloads
    public fun parse(
        text: String,
        hints: Hints = Hints(),
    ): Address = read(Native.parse(handle, wire { string(text) }, wire { hints(hints) })) { address(text) }

    /**
     * Parses a text that may hold several orders, and gives one result for each: none if it has no address.
     * A result's `text` is its order's stretch of the input, and its offsets count from there.
     */
    @JvmOverloads
    public fun parseAll(
        text: String,
        hints: Hints = Hints(),
    ): List<Address> = read(Native.parseAll(handle, wire { string(text) }, wire { hints(hints) })) { list { address(string()) } }

    /**
     * Parses an address that is already split over a form's fields.
     * The result's `text` has the fields that are filled in, a line each.
     */
    @JvmOverloads
    public fun parseFields(
        fields: Fields,
        hints: Hints = Hints(),
    ): Address = read(Native.parseFields(handle, wire { fields(fields) }, wire { hints(hints) })) { address(string()) }

    /** The lines to print on a parcel, each at most [width] characters wide. */
    public fun label(
        address: Address,
        width: Int,
    ): List<String> = read(Native.label(handle, wire { address(address) }, wire { count(width, "width") })) { list { string() } }

    /** Parses many texts. Each gets its own row, in order. */
    @JvmOverloads
    public fun parseBatch(
        texts: Iterable<String>,
        hints: Hints = Hints(),
    ): List<Row> {
        checkOpen()
        return texts.chunked(BATCH_TEXTS).flatMap { chunk ->
            read(Native.parseBatch(handle, wire { list(chunk) { string(it) } }, wire { hints(hints) })) {
                list { index -> failure()?.let { Row(null, it) } ?: Row(address(chunk[index]), null) }
            }
        }
    }

    /** The regions whose names best continue what was typed, inside [parent] (a code) if given. */
    @JvmOverloads
    public fun searchRegions(
        query: String,
        parent: String? = null,
        limit: Int = 10,
    ): List<Region> {
        val reply = Native.searchRegions(handle, wire { string(query) }, code(parent), wire { count(limit, "limit") })
        return read(reply) { list { region() } }
    }

    /** The regions directly inside the one with this code; without a code, the provinces. */
    @JvmOverloads
    public fun regionChildren(parent: String? = null): List<Region> =
        read(Native.regionChildren(handle, code(parent))) { list { region() } }

    /** The region with this code, if there is one. */
    public fun region(code: String): Region? = regionByCode(CodeSystem.OFFICIAL, code)

    /** The region that has this code in another system, if there is one. */
    public fun regionByCode(
        system: CodeSystem,
        code: String,
    ): Region? = read(Native.region(handle, wire { int(system.code) }, wire { string(code) })) { optional { region() } }

    /** Frees the pack and the model. Calls that are running finish first; results stay valid. */
    override fun close() {
        closed = true
        Native.close(handle)
    }

    private fun code(parent: String?): CharArray = wire { optional(parent) { string(it) } }

    private fun checkOpen() = check(!closed) { "the parser is closed" }

    private inline fun <T> read(
        reply: CharArray,
        value: Reader.() -> T,
    ): T {
        val reader = Reader(reply)
        val failure = reader.failure() ?: return reader.value()
        checkOpen()
        throw failure
    }

    public companion object {
        /** How many texts cross into the library at once, which bounds the size of a reply. */
        private const val BATCH_TEXTS = 16_384

        /** Opens the Indonesian pack inside the Maven jar. On Android, call `Context.openParser` instead. */
        @JvmStatic
        @JvmOverloads
        public fun indonesia(options: Options = Options()): Parser {
            val pack =
                Parser::class.java.getResourceAsStream("/id/alamat/id.alamat")
                    ?: throw AlamatException(ErrorKind.UNAVAILABLE, "only the Maven jar holds a pack: use `open` or `openParser`")
            return open(pack.use { it.readBytes() }, options)
        }

        /** Maps a pack file. While it is open, replace the file by renaming, never by writing into it. */
        @JvmStatic
        @JvmOverloads
        public fun open(
            path: String,
            options: Options = Options(),
        ): Parser = opened(options) { Native.open(wire { string(path) }, it) }

        /** Maps a pack file. While it is open, replace the file by renaming, never by writing into it. */
        @JvmStatic
        @JvmOverloads
        public fun open(
            file: File,
            options: Options = Options(),
        ): Parser = open(file.path, options)

        /** Uses a copy of a pack that is in memory. */
        @JvmStatic
        @JvmOverloads
        public fun open(
            bytes: ByteArray,
            options: Options = Options(),
        ): Parser = opened(options) { Native.openBytes(bytes, it) }

        /** Maps a pack that lies anywhere inside an open file. The descriptor stays yours, and may be closed at once. */
        @JvmStatic
        @JvmOverloads
        public fun open(
            descriptor: Int,
            offset: Long,
            length: Long,
            options: Options = Options(),
        ): Parser = opened(options) { Native.openDescriptor(descriptor, offset, length, it) }

        private inline fun opened(
            options: Options,
            open: (CharArray) -> CharArray,
        ): Parser {
            if (Native.fingerprint() != Native.FINGERPRINT) {
                throw AlamatException(ErrorKind.UNAVAILABLE, "alamat's classes and its native library are of different releases")
            }
            val reader = Reader(open(wire { options(options) }))
            reader.failure()?.let { throw it }
            return Parser(reader.long())
        }
    }
}
