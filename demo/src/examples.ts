import type { Phrase } from "./words.js";

/** Each example's name and its lines. The people and their numbers are invented. */
export const EXAMPLES: [Phrase, string[]][] = [
  [
    "exampleTwo",
    [
      "Dewi 0812-0000-1111, jl kenanga no 12 rt 3/7 tebet barat, jaksel",
      "eh salah kak, no 15",
      "satu lagi buat Budi 0857-0000-2222, Jl. Melati 7, Jawa Barat",
    ],
  ],
  [
    "exampleForm",
    [
      "Halo kak, mau order 2 pcs ya 🙏",
      "Nama: Ratna Wulandari",
      "HP: 0813 0000 3333",
      "Alamat: Perum Griya Asri blok C2 no 14, rt 5 rw 2, condongcatur, depok, sleman",
      "pagar hijau, sebelah masjid",
    ],
  ],
  ["exampleConflict", ["kirim ke Agus 0856-0000-4444", "Jl. Melati no 4, Kec. Cilandak, Jakarta Timur"]],
  [
    "exampleDropship",
    [
      "Pengirim: Toko Mekar 0813-0000-8888",
      "1. Sari 0811-0000-5555, jl cempaka no 21, dago, coblong, bandung",
      "2. Yoga 0821-0000-6666, Jl. Dahlia No. 8, Gubeng, Surabaya 99999",
      "3. Wayan 0878-0000-7777, jl kamboja, denpasar",
    ],
  ],
];
