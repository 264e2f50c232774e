import android.content.ClipboardManager
import android.os.Looper
import android.view.View
import android.view.ViewGroup
import android.widget.Button
import android.widget.EditText
import android.widget.TextView
import id.alamat.Labels
import id.alamat.Verdict
import id.alamat.openParser
import id.alamat.sample.OrdersScreen
import org.junit.Test
import org.junit.runner.RunWith
import org.robolectric.Robolectric
import org.robolectric.RobolectricTestRunner
import org.robolectric.RuntimeEnvironment
import org.robolectric.Shadows.shadowOf
import org.robolectric.annotation.Config
import java.io.FileNotFoundException
import kotlin.test.assertContains
import kotlin.test.assertEquals
import kotlin.test.assertFailsWith

private const val MAWAR = "Jl. Mawar No. 5, Tebet, Jakarta Selatan"
private const val PASTE = "Budi 0813-0000-2222, Jl. Melati No. 7, Jawa Barat\n\nDewi 0812-0000-1111, $MAWAR"

private fun View.withChildren(): List<View> =
    listOf(this) + if (this is ViewGroup) List(childCount, ::getChildAt).flatMap { it.withChildren() } else emptyList()

/** android/test.sh makes the APK, in which `id.alamat` is compressed and `stored.alamat` is not. */
@RunWith(RobolectricTestRunner::class)
@Config(sdk = [34])
class AndroidTest {
    private val context get() = RuntimeEnvironment.getApplication()

    @Test
    fun opensACompressedAsset() {
        assertFailsWith<FileNotFoundException> { context.assets.openFd("id.alamat") }
        assertEquals("Jl. Mawar", context.openParser().use { it.parse(MAWAR) }[Labels.STREET]?.value)
    }

    @Test
    fun mapsAnUncompressedAsset() {
        val length = context.assets.openFd("stored.alamat").use { it.length }
        context.openParser("stored.alamat").use {
            assertEquals(length, it.info.packBytes)
            assertEquals("Jl. Mawar", it.parse(MAWAR)[Labels.STREET]?.value)
        }
    }

    @Test
    fun namesAMissingAsset() {
        assertContains(assertFailsWith<FileNotFoundException> { context.openParser("other.alamat") }.message.orEmpty(), "other.alamat")
    }

    @Test(timeout = 300_000)
    fun theSampleShowsEachOrderAndCopiesItsQuestion() {
        val orders = context.openParser().use { it.parseAll(PASTE) }
        val screen = Robolectric.buildActivity(OrdersScreen::class.java).setup().get()
        screen.findViewById<EditText>(android.R.id.edit).setText(PASTE)
        // The screen parses on a thread of its own.
        var texts: List<TextView>
        do {
            Thread.sleep(20)
            shadowOf(Looper.getMainLooper()).idle()
            val views = screen.findViewById<View>(android.R.id.content).withChildren()
            texts = views.filterIsInstance<TextView>().filter { it !is EditText }
        } while (texts.isEmpty())

        val titles = mapOf(Verdict.SHIP to "Siap kirim", Verdict.CHECK to "Periksa dulu", Verdict.ASK to "Tanya pembeli")
        assertEquals(orders.map { titles[it.verdict] }, texts.map { "${it.text}" }.filter { it in titles.values })
        texts.first { it is Button }.performClick()
        val clip = context.getSystemService(ClipboardManager::class.java).primaryClip!!
        assertEquals(orders.firstNotNullOf { it.question }, clip.getItemAt(0).text)
    }
}
