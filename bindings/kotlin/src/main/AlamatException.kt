package id.alamat

/** A failed call. Its message names the cause. */
public class AlamatException(
    /** Why the call failed. */
    public val kind: ErrorKind,
    message: String,
) : RuntimeException(message)
