//! Pastes with several orders, with corrections, and with addresses that are no order.

use alamat::{Address, ProblemKind, Verdict};

use crate::{ID, support::promises};

const LIST: &str = "1. Wening 0812-0000-4471 Jl. Sawo No. 12, Cipete Selatan, Cilandak, Jaksel\n\
                    2. Darto 0857-0000-9130 Jl. Nuri No. 3, Kukusan, Beji, Depok";

/// The values of some labels, joined by bars.
fn values(address: &Address, labels: &[&str]) -> String {
    let own = address.elements.iter().filter(|element| labels.contains(&element.label.as_str()));
    own.map(|element| element.value.as_str()).collect::<Vec<_>>().join("|")
}

fn has(address: &Address, kind: ProblemKind) -> bool {
    address.problems.iter().any(|problem| problem.kind == kind)
}

#[test]
fn each_order_of_a_list_has_its_own_stretch_and_region() {
    let orders = ID.parse_all(LIST).unwrap();
    assert_eq!(orders.iter().map(|order| &order.text).collect::<Vec<_>>(), LIST.lines().collect::<Vec<_>>());
    let doors: Vec<_> = orders.iter().map(|order| values(order, &["recipient", "house_number"])).collect();
    assert_eq!(doors, ["Wening|12", "Darto|3"]);
    for (order, code) in orders.iter().zip(["31.74.06.1005", "32.76.06.1002"]) {
        promises::check(&order.text, order);
        assert_eq!((order.region.as_ref().unwrap().code.as_str(), order.verdict), (code, Verdict::Ship));
    }
}

#[test]
fn parse_gives_the_first_order_and_says_that_there_are_more() {
    let address = ID.parse(LIST).unwrap();
    promises::check(LIST, &address);
    assert_eq!(values(&address, &["recipient", "street"]), "Wening|Jl. Sawo");
    assert!(has(&address, ProblemKind::MultipleAddresses) && address.verdict == Verdict::Check);
    assert!(address.unparsed.last().unwrap().text.ends_with("Kukusan, Beji, Depok"));
}

#[test]
fn a_text_without_an_address_has_no_orders() {
    for text in ["", "🙏", "barangnya bener bener awet, makasih"] {
        assert_eq!(ID.parse_all(text).unwrap(), []);
    }
}

#[test]
fn a_correction_replaces_what_it_corrects() {
    let address = ID.parse("jl sawo no 12 cipete selatan cilandak jaksel\neh salah, no 21").unwrap();
    assert_eq!(values(&address, &["house_number"]), "21");
    assert!(has(&address, ProblemKind::Corrected) && address.formatted.starts_with("jl sawo No. 21,"));
    assert!(address.unparsed.iter().any(|unparsed| unparsed.text.contains("12")));
}

#[test]
fn an_old_address_is_no_order() {
    let text =
        "Alamat lama: Jl. Duku No. 4, Kraton, Tegal Barat, Tegal\nAlamat baru: Jl. Nuri No. 3, Beji, Depok";
    let orders = ID.parse_all(text).unwrap();
    assert_eq!(orders.len(), 1);
    assert_eq!(values(&orders[0], &["street", "district"]), "Jl. Nuri|Beji");
}

#[test]
fn a_chats_times_and_speakers_are_no_part_of_the_address() {
    let address = ID.parse("07/02/27 08.15 - Laras: Jl. Nuri No. 3, Kukusan, Beji, Depok").unwrap();
    assert_eq!(values(&address, &["rt", "rw", "recipient", "house_number"]), "3");
    assert_eq!(address.unparsed[0].text, "07/02/27 08.15 - Laras");
}

#[test]
fn an_account_holder_is_no_recipient() {
    let text = "sudah tf BCA 5210000381 a.n. Hendra Gunawan\nPenerima: Wening\nJl. Nuri No. 3, Beji, Depok";
    assert_eq!(values(&ID.parse(text).unwrap(), &["recipient"]), "Wening");
}

#[test]
fn five_hundred_orders_give_five_hundred_results() {
    let lines = (1..=500).map(|number| format!("Wening 0812-0000-4471 Jl. Nuri No. {number}, Beji, Depok\n"));
    let names = ["Wening", "Darto", "Laras"].iter().cycle();
    let text: String = lines.zip(names).map(|(line, name)| line.replace("Wening", name)).collect();
    let numbers: Vec<_> =
        ID.parse_all(&text).unwrap().iter().map(|order| values(order, &["house_number"])).collect();
    assert_eq!(numbers, (1..=500).map(|number| number.to_string()).collect::<Vec<_>>());
}
