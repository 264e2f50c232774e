//! Finds wanted values in a text.
