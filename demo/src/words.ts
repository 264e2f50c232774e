// Everything that the page says, in English and in Indonesian.

export type Language = "en" | "id";
type Wording = readonly [english: string, indonesian: string];

const PHRASES = {
  title: ["alamat: from a chat to a shipping label", "alamat: dari chat jadi label kirim"],
  headline: ["Paste a chat. Get shipping labels.", "Tempel chat, jadi label kirim."],
  lead: [
    "It reads Indonesian addresses on your device. Nothing you paste is sent or stored.",
    "Alamat dibaca di perangkat Anda. Teks yang ditempel tidak dikirim atau disimpan.",
  ],
  chat: ["The buyer's chat", "Chat pembeli"],
  chatHint: ["Paste or type orders here", "Tempel atau ketik pesanan di sini"],
  clear: ["Clear", "Hapus"],
  examples: ["Try", "Coba"],
  exampleTwo: ["Two orders", "Dua pesanan"],
  exampleForm: ["Order form", "Format order"],
  exampleConflict: ["Wrong city", "Salah kota"],
  exampleDropship: ["Dropship", "Dropship"],
  orders: ["Orders", "Pesanan"],
  order: ["Order", "Pesanan"],
  loading: [
    "Loading the address data. You can paste already.",
    "Memuat data alamat. Chat sudah bisa ditempel.",
  ],
  loadFailed: [
    "The address data did not load. Check your connection. Your text is still here.",
    "Data alamat gagal dimuat. Periksa koneksi Anda. Teks Anda tidak hilang.",
  ],
  retry: ["Try again", "Coba lagi"],
  empty: [
    "Each order appears here as you type, with its label. Paste a chat, or try an example.",
    "Setiap pesanan dan labelnya muncul di sini saat Anda mengetik. Tempel chat, atau coba contoh.",
  ],
  noAddress: ["This text has no address yet.", "Belum ada alamat di teks ini."],
  tooLong: [
    "This text is too long: the limit is 256 KiB, about 2,500 short orders. Paste it in parts.",
    "Teks ini terlalu panjang: batasnya 256 KiB, sekitar 2.500 pesanan singkat. Tempel sebagian dulu.",
  ],
  readFailed: ["This text could not be read:", "Teks ini gagal dibaca:"],
  filter: ["Show only", "Tampilkan hanya"],
  all: ["All", "Semua"],
  ship: ["Ready to ship", "Siap kirim"],
  check: ["Check first", "Cek dulu"],
  ask: ["Ask the buyer", "Tanya pembeli"],
  unsure: [
    "Some of this address is uncertain. Compare the label with the chat.",
    "Sebagian alamat ini belum pasti. Cocokkan label dengan chatnya.",
  ],
  info: ["Note", "Info"],
  warning: ["Warning", "Perhatian"],
  error: ["Problem", "Masalah"],
  question: ["Send this to the buyer", "Kirim ini ke pembeli"],
  copy: ["Copy question", "Salin pertanyaan"],
  copied: ["Copied", "Tersalin"],
  copyFailed: ["Selected: copy it yourself", "Sudah dipilih: salin sendiri"],
  notReady: ["Draft: not ready to ship", "Draf: belum siap kirim"],
  print: ["Print label", "Cetak label"],
  printDraft: ["Print draft", "Cetak draf"],
  printReady: ["Print ready labels", "Cetak yang siap"],
  noneReady: ["No order is ready to ship.", "Belum ada pesanan yang siap kirim."],
  more: ["Show more orders", "Tampilkan pesanan lainnya"],
  findRegion: ["Find a region", "Cari wilayah"],
  regionHint: ["Village, district, city or postcode", "Desa, kecamatan, kota, atau kode pos"],
  noRegion: ["No region matches.", "Tidak ada wilayah yang cocok."],
  regionCode: ["Region code", "Kode wilayah"],
  addToChat: ["Add to the chat", "Tambahkan ke chat"],
  footer: [
    "The examples are invented. alamat cannot tell whether a street or a house exists.",
    "Semua contoh adalah rekaan. alamat tidak tahu apakah suatu jalan atau rumah benar-benar ada.",
  ],
  licences: ["Licences", "Lisensi"],
} as const satisfies Record<string, Wording>;

export type Phrase = keyof typeof PHRASES;

const LABELS: Partial<Record<string, Wording>> = {
  recipient: ["recipient", "penerima"],
  phone: ["phone", "telepon"],
  sender: ["sender", "pengirim"],
  sender_phone: ["sender's phone", "telepon pengirim"],
  poi: ["place", "tempat"],
  street: ["street", "jalan"],
  alley: ["alley", "gang"],
  house_number: ["number", "nomor"],
  block: ["block", "blok"],
  km: ["km", "km"],
  floor: ["floor", "lantai"],
  unit: ["unit", "unit"],
  po_box: ["PO box", "kotak pos"],
  rt: ["RT", "RT"],
  rw: ["RW", "RW"],
  hamlet: ["hamlet", "dusun"],
  village: ["village", "desa/kel."],
  district: ["district", "kecamatan"],
  regency: ["city/regency", "kota/kab."],
  province: ["province", "provinsi"],
  postcode: ["postcode", "kode pos"],
  country: ["country", "negara"],
  note: ["note", "catatan"],
};

export let language: Language = "en";

export function choose([english, indonesian]: Wording): string {
  return language === "id" ? indonesian : english;
}

export function say(phrase: Phrase): string {
  return choose(PHRASES[phrase]);
}

export function labelName(label: string): string {
  return choose(LABELS[label] ?? [label, label]);
}

/** Sets the language, and fills in the page's fixed text. */
export function speak(chosen: Language): void {
  language = document.documentElement.lang = chosen;
  document.title = say("title");
  for (const element of document.querySelectorAll<HTMLElement>("[data-say]")) {
    element.textContent = say(element.dataset.say as Phrase);
  }
}
