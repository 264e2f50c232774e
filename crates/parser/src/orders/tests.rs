//! The stage on spans that each test writes as `[label words]`, whatever the tagger would say.

use super::*;

fn split(marked: &str) -> Vec<(String, Order)> {
    let mut manifest =
        Manifest { labels: vec!["street".into(), "house_number".into()], ..Manifest::default() };
    let (mut text, mut tagged) = (String::new(), Vec::new());
    for piece in marked.split(']') {
        let (plain, span) = piece.split_once('[').unwrap_or((piece, ""));
        text += plain;
        if let Some((label, words)) = span.split_once(' ') {
            manifest.labels.extend(manifest.label(label).is_none().then(|| label.to_owned()));
            tagged.push((manifest.label(label).unwrap(), text.len()..text.len() + words.len()));
            text += words;
        }
    }
    let words = Words::split(&text);
    let spans = tagged.into_iter().map(|(label, bytes)| Span {
        label,
        words: words.overlapping(bytes),
        confidence: 0.9,
    });
    let shown = |order: Order| {
        let phrases: Vec<_> = order.spans.iter().map(|span| words.phrase(span.words.clone())).collect();
        (phrases.join("|"), order)
    };
    Orders::new(&manifest).split(&words, spans.collect()).into_iter().map(shown).collect()
}

#[track_caller]
fn check(marked: &str, expected: &[&str]) {
    let orders = split(marked);
    assert_eq!(orders.iter().map(|order| &order.0).collect::<Vec<_>>(), expected);
    assert!(orders.iter().all(|order| !order.1.is_doubtful), "{marked}");
}

const SAWO: &str = "[street Jl Sawo] [house_number 12] [district Tebet]";
const NURI: &str = "[street Jl Nuri] [house_number 3] [district Beji]";

#[test]
fn a_name_goes_with_its_own_address_wherever_it_stands() {
    check(
        &format!("[recipient Ani]\n{SAWO}\n[recipient Budi]\n{NURI}"),
        &["ani|jl sawo|12|tebet", "budi|jl nuri|3|beji"],
    );
    check(
        &format!("{SAWO}\n[recipient Ani]\n{NURI}\n[recipient Budi]"),
        &["jl sawo|12|tebet|ani", "jl nuri|3|beji|budi"],
    );
    check(
        &format!("{SAWO}, satunya buat [recipient Budi] di {NURI}"),
        &["jl sawo|12|tebet", "budi|jl nuri|3|beji"],
    );
}

#[test]
fn neighbours_are_two_orders_and_a_repeated_address_is_one() {
    let next_door = SAWO.replace("12", "14");
    assert_eq!(split(&format!("[recipient Ani] {SAWO}\n[recipient Budi] {next_door}")).len(), 2);
    assert_eq!(split(&format!("{SAWO}\n{SAWO}")).len(), 1);
    assert_eq!(split(&format!("[street Jl Raya Bogor], {NURI} [phone 0811] / [phone 0812]")).len(), 1);
}

#[test]
fn a_correction_replaces_only_what_it_corrects() {
    check(&format!("{SAWO}\n[correction eh salah], no [house_number 15]"), &["jl sawo|tebet|15"]);
    check(&format!("{SAWO}\nno [house_number 15] [correction maksudnya]"), &["jl sawo|tebet|15"]);
    check(&format!("{SAWO}\n*no [house_number 15]"), &["jl sawo|tebet|15"]);
    check(&format!("{SAWO}\n[correction ralat] warnanya merah"), &["jl sawo|12|tebet"]);
    let inline = "[street Jl Nuri] [house_number 3] [correction eh] [house_number 4] [district Beji]";
    check(&format!("{SAWO}\n{inline}"), &["jl sawo|12|tebet", "jl nuri|4|beji"]);
    let corrections = &split(&format!("{SAWO} [correction eh] [house_number 15]"))[0].1.corrections;
    assert_eq!(corrections, &[Correction { label: 1, old: 2..3, new: 5..6 }]);
}

#[test]
fn a_new_address_leaves_nothing_of_the_old_but_the_recipient() {
    check(
        &format!("[recipient Ani] [poi Kos Biru] {SAWO} [rt 4]\n[correction ganti]: {NURI}"),
        &["ani|jl nuri|3|beji"],
    );
}

#[test]
fn an_address_beside_its_signal_is_no_order() {
    for marked in [
        format!("[aside alamat lama]: {SAWO}\nbaru: {NURI}"),
        format!("{NURI}\n[aside contoh]:\n{SAWO}"),
        format!("{SAWO} ([aside sudah pindah])\n{NURI}"),
        format!("{NURI}\n[aside yang dulu] di {SAWO} [aside jangan dipakai]"),
    ] {
        check(&marked, &["jl nuri|3|beji"]);
    }
}

#[test]
fn a_senders_address_is_no_order() {
    check(&format!("dari [sender Toko] {SAWO}\nuntuk [recipient Ani] {NURI}"), &["toko|ani|jl nuri|3|beji"]);
    check(&format!("dari [sender Toko] ke {NURI} [recipient Ani]"), &["toko|jl nuri|3|beji|ani"]);
}

#[test]
fn one_sender_serves_every_order() {
    let marked = format!("dari [sender Toko]\n[recipient Ani] {SAWO}\n[recipient Budi] {NURI}");
    check(&marked, &["toko|ani|jl sawo|12|tebet", "toko|budi|jl nuri|3|beji"]);
}

#[test]
fn what_could_be_read_another_way_is_in_doubt() {
    for marked in [
        format!("[aside alamat lama]: {SAWO}"),
        format!("[recipient Ani] {SAWO}\n[recipient Budi] {NURI}\n[correction ralat] no [house_number 9]"),
    ] {
        assert!(split(&marked).iter().all(|order| order.1.is_doubtful), "{marked}");
    }
}

#[test]
fn five_hundred_orders_stay_apart() {
    let lines = (0..500).map(|at| format!("[recipient Ani{at}] {}\n", SAWO.replace("12", &at.to_string())));
    let orders = split(&lines.collect::<String>());
    assert!(orders.len() == 500 && orders.iter().all(|order| order.1.spans.len() == 4));
}
