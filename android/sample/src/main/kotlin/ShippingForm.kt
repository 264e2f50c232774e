package id.alamat.sample

import android.app.Activity
import android.graphics.Color
import android.os.Bundle
import android.text.Editable
import android.text.TextWatcher
import android.widget.EditText
import android.widget.LinearLayout
import android.widget.ScrollView
import android.widget.TextView
import id.alamat.Address
import id.alamat.Labels
import id.alamat.openParser
import java.util.concurrent.Executors

private fun Address.values(vararg labels: String) = elements.filter { it.label in labels }.joinToString { it.value }

private val FIELDS: Map<String, (Address) -> String?> =
    mapOf(
        "Penerima" to { it.values(Labels.RECIPIENT) },
        "Telepon" to { it.values(Labels.PHONE) },
        "Tempat" to { it.values(Labels.POI) },
        "Jalan" to { it.values(Labels.STREET, Labels.ALLEY) },
        "Blok dan nomor" to { it.values(Labels.BLOCK, Labels.HOUSE_NUMBER) },
        "RT" to { it.values(Labels.RT) },
        "RW" to { it.values(Labels.RW) },
        "Kelurahan atau desa" to { it.region?.village },
        "Kecamatan" to { it.region?.district },
        "Kota atau kabupaten" to { it.region?.regency },
        "Provinsi" to { it.region?.province },
        "Kode pos" to { it[Labels.POSTCODE]?.value ?: it.region?.postcode },
        "Catatan" to { it.values(Labels.NOTE) },
        "Alamat lengkap" to { it.formatted },
    )

/** Paste a buyer's message, and see the shipping form filled. */
class ShippingForm : Activity() {
    // Opening reads the whole pack once, so it stays off the main thread.
    private val worker = Executors.newSingleThreadExecutor()
    private val parser = lazy { applicationContext.openParser() }

    private val problems by lazy { TextView(this).apply { setTextColor(Color.RED) } }
    private val inputs by lazy { FIELDS.mapValues { EditText(this) } }

    override fun onCreate(state: Bundle?) {
        super.onCreate(state)
        val message = EditText(this).apply { hint = "Tempel pesan pembeli di sini" }
        message.afterChange(::fill)
        val form = LinearLayout(this).apply { orientation = LinearLayout.VERTICAL }
        val margin = (16 * resources.displayMetrics.density).toInt()
        form.setPadding(margin, margin, margin, margin)
        form.addView(message)
        form.addView(problems)
        for ((title, input) in inputs) {
            form.addView(TextView(this).apply { text = title })
            form.addView(input)
        }
        val screen = ScrollView(this).apply { fitsSystemWindows = true }
        screen.addView(form)
        setContentView(screen)
    }

    override fun onDestroy() {
        worker.execute { if (parser.isInitialized()) parser.value.close() }
        worker.shutdown()
        super.onDestroy()
    }

    private fun fill(message: String) =
        worker.execute {
            val result = runCatching { parser.value.parse(message) }
            runOnUiThread {
                inputs.forEach { (title, input) -> input.setText(result.getOrNull()?.let(FIELDS.getValue(title))) }
                problems.text = result.fold({ address -> address.problems.joinToString("\n") { it.messageIndonesian } }, { it.message })
            }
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
