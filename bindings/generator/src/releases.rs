//! What released programs were built against. Records only grow at their end, so the name of the
//! last field describes a whole earlier shape.

/// The earlier shapes of the records that have grown, oldest first. Add a line whenever a released
/// record gets a field: Kotlin then keeps that constructor and `copy`, and Swift that initializer.
pub const EARLIER_SHAPES: &[(&str, &str)] = &[
    ("Address", "formatted"),
    ("Hints", "delexicalize"),
    ("Problem", "message_indonesian"),
    ("Region", "alternatives"),
];

/// How far `label` reads each record that a caller passes back. Never change these: the structs of
/// a released C++ or Swift program end here.
pub const PASSED_BACK: &[(&str, &str)] = &[
    ("Address", "street_line"),
    ("CourierArea", "id"),
    ("Element", "suggestions"),
    ("Position", "source"),
    ("Problem", "field"),
    ("Region", "couriers"),
    ("Unparsed", "end"),
];
