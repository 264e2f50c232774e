package id.alamat.sample

import android.app.Activity
import android.content.ClipData
import android.content.ClipboardManager
import android.graphics.Color
import android.graphics.Typeface
import android.os.Bundle
import android.text.Editable
import android.text.TextWatcher
import android.view.View
import android.widget.Button
import android.widget.EditText
import android.widget.LinearLayout
import android.widget.ScrollView
import android.widget.TextView
import id.alamat.Address
import id.alamat.Severity
import id.alamat.Verdict
import id.alamat.openParser
import java.util.concurrent.Executors

/** The characters in a line of a 58 mm thermal printer. */
private const val LABEL_WIDTH = 32

private class Order(
    val address: Address,
    val label: List<String>,
)

/** Paste buyers' messages, and see each order with its verdict. */
class OrdersScreen : Activity() {
    // Opening reads the whole pack once, so it stays off the main thread.
    private val worker = Executors.newSingleThreadExecutor()
    private val parser = lazy { applicationContext.openParser() }

    private val cards by lazy { column() }

    override fun onCreate(state: Bundle?) {
        super.onCreate(state)
        val paste = EditText(this)
        // With an id, the text survives a turn of the screen.
        paste.id = android.R.id.edit
        paste.hint = "Tempel pesanan pembeli di sini"
        paste.maxLines = 8
        paste.afterChange(::read)
        val content = column()
        content.addView(paste)
        content.addView(cards)
        val screen = ScrollView(this).apply { fitsSystemWindows = true }
        screen.addView(content)
        setContentView(screen)
    }

    override fun onDestroy() {
        worker.execute { if (parser.isInitialized()) parser.value.close() }
        worker.shutdown()
        super.onDestroy()
    }

    private fun read(paste: String) =
        worker.execute {
            val orders = runCatching { parser.value.run { parseAll(paste).map { Order(it, label(it, LABEL_WIDTH)) } } }
            runOnUiThread {
                cards.removeAllViews()
                orders.onSuccess { it.map(::card).forEach(cards::addView) }
                orders.onFailure { cards.addView(line(it.message.orEmpty())) }
            }
        }

    private fun card(order: Order): View {
        val card = column()
        card.addView(verdict(order.address.verdict))
        card.addView(line(order.label.joinToString("\n"), Typeface.MONOSPACE))
        for (problem in order.address.problems) {
            if (problem.severity != Severity.INFO) card.addView(line(problem.messageIndonesian))
        }
        order.address.question?.let { question ->
            card.addView(line(question, Typeface.defaultFromStyle(Typeface.ITALIC)))
            card.addView(copyButton(question))
        }
        return card
    }

    private fun verdict(verdict: Verdict): View {
        val (title, colour) =
            when (verdict) {
                Verdict.SHIP -> "Siap kirim" to Color.rgb(0, 110, 40)
                Verdict.ASK -> "Tanya pembeli" to Color.rgb(190, 0, 0)
                else -> "Periksa dulu" to Color.rgb(170, 90, 0)
            }
        return line(title, Typeface.DEFAULT_BOLD).apply { setTextColor(colour) }
    }

    private fun copyButton(question: String) =
        Button(this).apply {
            text = "Salin pertanyaan"
            setOnClickListener { getSystemService(ClipboardManager::class.java).setPrimaryClip(ClipData.newPlainText(text, question)) }
        }

    private fun line(
        words: String,
        face: Typeface = Typeface.DEFAULT,
    ) = TextView(this).apply {
        text = words
        typeface = face
    }

    private fun column() =
        LinearLayout(this).apply {
            orientation = LinearLayout.VERTICAL
            val margin = (8 * resources.displayMetrics.density).toInt()
            setPadding(margin, margin, margin, margin)
        }
}

private fun EditText.afterChange(action: (String) -> Unit) =
    addTextChangedListener(
        object : TextWatcher {
            override fun afterTextChanged(text: Editable) = action(text.toString())

            override fun beforeTextChanged(
                text: CharSequence,
                start: Int,
                count: Int,
                after: Int,
            ) = Unit

            override fun onTextChanged(
                text: CharSequence,
                start: Int,
                before: Int,
                count: Int,
            ) = Unit
        },
    )
