//! How much a parser allocates. Each thread counts its own bytes, so other tests change nothing.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use alamat::{MAX_TEXT_BYTES, Options, Pack, Parser};

use crate::command::ADDRESS;

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    /// The bytes that this thread holds now, and the most that it has held.
    static HELD: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

fn count(bytes: isize) {
    let (now, most) = HELD.get();
    HELD.set((now + bytes, most.max(now + bytes)));
}

// SAFETY: every call goes to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

/// The most bytes that some work holds at once, and those that it still holds with its result.
fn measure<T>(work: impl FnOnce() -> T) -> (usize, usize) {
    HELD.set((0, 0));
    let _result = work();
    let (now, most) = HELD.get();
    (most as usize, now.max(0) as usize)
}

#[test]
fn tables_are_used_in_place() {
    let (_, kept) = measure(|| {
        let parser = Parser::open("models/id.alamat").unwrap();
        parser.parse(ADDRESS).unwrap();
        parser
    });
    // Only the network's weights and the settings go to the heap, out of a pack of several megabytes.
    assert!(kept < 1_000_000, "{kept} bytes");
}

#[test]
fn the_longest_text_of_any_shape_takes_at_most_40_megabytes() {
    let pieces = [
        "a",
        ",",
        "a,",
        "1 ",
        "a1",
        "1\n",
        "東",
        "ﷺ",
        "kec. bogor, ",
        "0812-",
        "toko mak sej ",
        "rt 1 ",
        ADDRESS,
    ];
    let mut too_large = Vec::new();
    for name in ["id", "world"] {
        let parser = Parser::new(&Pack::named(name).unwrap(), &Options::default()).unwrap();
        for piece in pieces {
            let text = piece.repeat(MAX_TEXT_BYTES / piece.len());
            let (most, kept) = measure(|| parser.parse(&text).unwrap());
            if most > 40_000_000 {
                too_large.push(format!("{name}, {piece:?}: {most} bytes, {kept} of them in the result"));
            }
        }
    }
    assert!(too_large.is_empty(), "{too_large:#?}");
}
