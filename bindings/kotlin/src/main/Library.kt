package id.alamat

import java.io.File
import java.net.URL
import java.nio.file.Files

private const val NAME = "alamat"
private val FILE_NAME = System.mapLibraryName(NAME)

/** Loads the native library: the one beside this jar, or inside it, or on `java.library.path`, or in the APK. */
internal fun loadLibrary() {
    val beside = besideJar()
    if (beside != null) return loadFile(beside)
    val inside = Parser::class.java.getResource("/id/alamat/native/${platform()}/$FILE_NAME")
    if (inside != null) return loadCopy(inside)
    val folders = System.getProperty("java.library.path").orEmpty().split(File.pathSeparator)
    val installed = folders.filter { it.isNotEmpty() }.map { File(it, FILE_NAME) }.find { it.isFile }
    if (installed != null) loadFile(installed) else System.loadLibrary(NAME)
}

/** As in a release archive, where Windows has its libraries in `bin/`. */
private fun besideJar(): File? {
    val code = Parser::class.java.protectionDomain?.codeSource
    val jar = code?.location?.takeIf { it.protocol == "file" && it.path.endsWith(".jar") } ?: return null
    // Some class loaders leave the spaces of a path unescaped, which `toURI` refuses.
    val file = runCatching { File(jar.toURI()) }.getOrElse { File(jar.path) }
    return listOf(FILE_NAME, "../bin/$FILE_NAME").map(file::resolveSibling).find { it.isFile }
}

/** The start and the end of Rust's name for this platform, such as `x86_64-linux`. */
private fun platform(): String {
    val system = System.getProperty("os.name").orEmpty()
    val processor = System.getProperty("os.arch").orEmpty().replace("amd64", "x86_64")
    return when {
        system.startsWith("Windows") -> "$processor-windows"
        system.startsWith("Mac") -> "$processor-darwin"
        else -> "$processor-${system.lowercase()}"
    }
}

/** The JVM gives a library's file to one class loader only, so a redeployed app needs a copy. */
private fun loadFile(library: File) {
    try {
        System.load(library.absolutePath)
    } catch (error: UnsatisfiedLinkError) {
        if ("another classloader" !in error.message.orEmpty()) throw error
        loadCopy(library.toURI().toURL())
    }
}

/** Only this user can write in the temporary folder. Windows cannot delete a loaded library, and keeps it. */
private fun loadCopy(library: URL) {
    val folder = Files.createTempDirectory(NAME).toFile()
    try {
        val copy = File(folder, FILE_NAME)
        // A cached connection would keep the jar open after its app is undeployed.
        val connection = library.openConnection().apply { useCaches = false }
        connection.getInputStream().use { Files.copy(it, copy.toPath()) }
        System.load(copy.absolutePath)
    } finally {
        folder.deleteRecursively()
    }
}
