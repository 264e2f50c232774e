//! Covers a long text with overlapping windows.
//!
//! Each position takes its scores from the one window that gives it the most context, and the
//! whole text is then decoded once. So a span that crosses a seam is neither lost nor doubled.

use std::ops::Range;

#[derive(Debug, Clone, PartialEq)]
pub struct Window {
    /// What the model sees.
    pub seen: Range<usize>,
    /// The part whose scores count. These parts tile the text.
    pub kept: Range<usize>,
}

/// Windows of one size, `size` or else the whole of a shorter text, over `length` positions.
pub fn cover(length: usize, size: usize) -> impl Iterator<Item = Window> {
    let margin = size / 8;
    let mut done = 0;
    std::iter::from_fn(move || {
        let start = usize::saturating_sub(done, margin).min(length.saturating_sub(size));
        let end = length.min(start + size);
        let kept = done..if end == length { end } else { end - margin };
        done = kept.end;
        (!kept.is_empty()).then_some(Window { seen: start..end, kept })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kept_parts_tile_the_text_with_context_on_both_sides() {
        for length in 0..200 {
            let windows: Vec<_> = cover(length, 32).collect();
            assert!(windows.iter().flat_map(|window| window.kept.clone()).eq(0..length));
            for Window { seen, kept } in windows {
                assert_eq!(seen.len(), length.min(32));
                assert!(seen.start == 0 || kept.start >= seen.start + 4);
                assert!(seen.end == length || kept.end + 4 <= seen.end);
            }
        }
    }
}
