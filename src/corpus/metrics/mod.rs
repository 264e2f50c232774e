//! Scores a parser against labelled rows.
