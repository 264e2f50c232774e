package id.alamat

/** What came of one text of a batch: an address, or the reason why there is none. */
public class Row internal constructor(
    /** The address, unless the text failed. */
    public val address: Address?,
    /** Why the text failed, if it did. */
    public val error: AlamatException?,
) {
    /** The address; throws [error] if the text failed. */
    public fun getOrThrow(): Address = address ?: throw checkNotNull(error)

    override fun toString(): String = "Row(${address ?: error})"
}
