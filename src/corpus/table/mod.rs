//! Reads tables and lines of text as people save them.
