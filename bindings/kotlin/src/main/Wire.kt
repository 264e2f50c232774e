package id.alamat

// The flat arrays that cross JNI. The library's `jni/wire.rs` describes them.

internal inline fun wire(write: Writer.() -> Unit): CharArray = Writer().apply(write).toCharArray()

internal class Writer {
    private val units = StringBuilder()

    fun int(value: Int) {
        units.append((value ushr 16).toChar()).append(value.toChar())
    }

    fun count(
        value: Int,
        name: String,
    ) {
        if (value < 0) throw AlamatException(ErrorKind.INVALID_ARGUMENT, "`$name` is negative: $value")
        int(value)
    }

    fun float(value: Float) = int(value.toRawBits())

    fun double(value: Double) {
        int((value.toRawBits() ushr 32).toInt())
        int(value.toRawBits().toInt())
    }

    fun boolean(value: Boolean) = int(if (value) 1 else 0)

    fun string(value: String) {
        int(value.length)
        units.append(value)
    }

    inline fun <T : Any> optional(
        value: T?,
        write: (T) -> Unit,
    ) {
        boolean(value != null)
        value?.let(write)
    }

    inline fun <T> list(
        values: List<T>,
        write: (T) -> Unit,
    ) {
        int(values.size)
        values.forEach(write)
    }

    fun toCharArray(): CharArray = CharArray(units.length).also { units.getChars(0, it.size, it, 0) }
}

internal class Reader(
    private val units: CharArray,
) {
    private var next = 0

    fun int(): Int = units[next++].code shl 16 or units[next++].code

    fun long(): Long = int().toLong() shl 32 or int().toUInt().toLong()

    fun float(): Float = Float.fromBits(int())

    fun double(): Double = Double.fromBits(long())

    fun string(): String {
        val length = int()
        return String(units, next, length).also { next += length }
    }

    inline fun <T> optional(read: () -> T): T? = if (int() != 0) read() else null

    inline fun <T> list(read: (Int) -> T): List<T> = int().let { if (it == 0) emptyList() else List(it, read) }

    /** Reads the start of an outcome: null means that its value follows. */
    fun failure(): AlamatException? = optional { AlamatException(errorKind(), string()) }
}
