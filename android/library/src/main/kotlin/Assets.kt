@file:JvmName("Assets")

package id.alamat

import android.content.Context
import java.io.FileNotFoundException

/**
 * Opens a pack from the app's assets: by default the Indonesian one, which this library brings.
 *
 * The pack is mapped straight from the APK if the app's build has `noCompress += "alamat"`.
 * A compressed one cannot be mapped, and is read into memory instead, with the same results.
 */
@JvmOverloads
public fun Context.openParser(
    asset: String = "id.alamat",
    options: Options = Options(),
): Parser =
    try {
        assets.openFd(asset).use { Parser.open(it.parcelFileDescriptor.fd, it.startOffset, it.length, options) }
    } catch (_: FileNotFoundException) {
        Parser.open(assets.open(asset).use { it.readBytes() }, options)
    }
