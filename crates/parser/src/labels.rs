//! The labels of the shipped packs. A pack that you train has its own: see [`Info::labels`](crate::Info).

/// A named place: a shop, school, office or housing estate.
pub const POI: &str = "poi";
/// The street, with its type word.
pub const STREET: &str = "street";
/// The house number.
pub const HOUSE_NUMBER: &str = "house_number";
/// The floor.
pub const FLOOR: &str = "floor";
/// The flat, room or shop inside a building.
pub const UNIT: &str = "unit";
/// The district: in Indonesia, the kecamatan.
pub const DISTRICT: &str = "district";
/// The postcode.
pub const POSTCODE: &str = "postcode";
/// The country.
pub const COUNTRY: &str = "country";

/// An alley (gang) that is named besides a street. Only in `id`.
pub const ALLEY: &str = "alley";
/// The block or plot. Only in `id`.
pub const BLOCK: &str = "block";
/// The kilometre mark along the road. Only in `id`.
pub const KM: &str = "km";
/// The neighbourhood unit (RT). Only in `id`.
pub const RT: &str = "rt";
/// The community unit (RW). Only in `id`.
pub const RW: &str = "rw";
/// The hamlet (dusun). Only in `id`.
pub const HAMLET: &str = "hamlet";
/// The village (desa or kelurahan). Only in `id`.
pub const VILLAGE: &str = "village";
/// The regency or city (kabupaten or kota). Only in `id`.
pub const REGENCY: &str = "regency";
/// The province. Only in `id`.
pub const PROVINCE: &str = "province";
/// A landmark or a remark for the courier. Only in `id`.
pub const NOTE: &str = "note";
/// Who receives the parcel. Only in `id`.
pub const RECIPIENT: &str = "recipient";
/// The recipient's phone number.
pub const PHONE: &str = "phone";
/// Who sends the parcel, such as a dropshipper. Only in `id`.
pub const SENDER: &str = "sender";
/// The sender's phone number. Only in `id`.
pub const SENDER_PHONE: &str = "sender_phone";

/// The post office box.
pub const PO_BOX: &str = "po_box";
/// The staircase. Only in `world`.
pub const STAIRCASE: &str = "staircase";
/// The suburb. Only in `world`.
pub const SUBURB: &str = "suburb";
/// The city or town. Only in `world`.
pub const CITY: &str = "city";
/// The county. Only in `world`.
pub const COUNTY: &str = "county";
/// The state or province. Only in `world`.
pub const STATE: &str = "state";

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::Pack;

    #[test]
    fn the_constants_are_the_labels_of_the_shipped_packs() {
        let labels =
            ["id", "world"].into_iter().flat_map(|name| Pack::named(name).unwrap().manifest.element_labels());
        let expected: BTreeSet<String> =
            labels.map(|label| format!("pub const {}: &str = {label:?};", label.to_uppercase())).collect();
        let written = include_str!("labels.rs").lines().filter(|line| line.starts_with("pub const"));
        assert_eq!(written.map(String::from).collect::<BTreeSet<_>>(), expected);
    }
}
