package id.alamat

import java.io.File

private const val NAME = "alamat"

/** Loads the library that lies beside this jar, as in the release archive, or else the one that the system finds. */
internal fun loadLibrary() {
    val code = Parser::class.java.protectionDomain?.codeSource
    val jar = code?.location?.takeIf { it.protocol == "file" && it.path.endsWith(".jar") }
    val beside = jar?.let { File(it.toURI()).resolveSibling(System.mapLibraryName(NAME)) }
    if (beside?.isFile == true) System.load(beside.path) else System.loadLibrary(NAME)
}
