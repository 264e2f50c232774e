//! The WebAssembly module. Each instance of it holds one parser, and `src/instance.ts` drives it.
//!
//! JavaScript writes a call's arguments at `request_buffer`, calls an export, and reads the reply at
//! the pointer that it returns.

#[rustfmt::skip]
mod codecs;
mod reply;
mod request;

use std::cell::{OnceCell, RefCell};

use alamat_parser::{MAX_TEXT_BYTES, Options, Pack, Parser, Result};
use reply::{Encode, Reply};
use request::Request;

thread_local! {
    static PACK: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    static PARSER: OnceCell<Parser> = const { OnceCell::new() };
    static REQUEST: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
    static REPLY: RefCell<Reply> = RefCell::default();
}

// SAFETY: `src/instance.ts` gives this function, which only reads the bytes.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Throws a panic's message as a JavaScript error.
    safe fn panicked(message: *const u8, length: usize);
}

// SAFETY, for each `no_mangle`: nothing else in the module has these names.

#[unsafe(no_mangle)]
extern "C" fn max_text_bytes() -> usize {
    MAX_TEXT_BYTES
}

/// Where to write the pack before `open`. The parser uses it in place.
#[unsafe(no_mangle)]
extern "C" fn pack_buffer(length: usize) -> *mut u8 {
    PACK.set(vec![0; length]);
    PACK.with_borrow_mut(|pack| pack.as_mut_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn request_buffer(length: usize) -> *mut f64 {
    REQUEST.with_borrow_mut(|request| {
        request.resize(length, 0.0);
        request.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn open() -> *const f64 {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        panicked(message.as_ptr(), message.len());
    }));
    let opened = Pack::from_bytes(PACK.take()).and_then(|pack| Parser::new(&pack, &Options::default()));
    let info = opened.map(|parser| PARSER.with(|own| own.get_or_init(|| parser).info().clone()));
    REPLY.with_borrow_mut(|reply| reply.write(&info))
}

#[unsafe(no_mangle)]
extern "C" fn parse() -> *const f64 {
    answer(|parser, request| parser.parse_with(&request.text(), &request.read()))
}

#[unsafe(no_mangle)]
extern "C" fn parse_all() -> *const f64 {
    answer(|parser, request| parser.parse_all_with(&request.text(), &request.read()))
}

#[unsafe(no_mangle)]
extern "C" fn parse_fields() -> *const f64 {
    answer(|parser, request| parser.parse_fields_with(&request.read(), &request.read()))
}

#[unsafe(no_mangle)]
extern "C" fn label() -> *const f64 {
    answer(|parser, request| parser.label(&request.read(), request.read()))
}

#[unsafe(no_mangle)]
extern "C" fn local_phone() -> *const f64 {
    answer(|parser, request| Ok(parser.local_phone(&request.text())))
}

#[unsafe(no_mangle)]
extern "C" fn search_regions() -> *const f64 {
    answer(|parser, request| {
        parser.search_regions(&request.text(), request.read::<Option<String>>().as_deref(), request.read())
    })
}

#[unsafe(no_mangle)]
extern "C" fn region_children() -> *const f64 {
    answer(|parser, request| parser.region_children(request.read::<Option<String>>().as_deref()))
}

#[unsafe(no_mangle)]
extern "C" fn region_by_code() -> *const f64 {
    answer(|parser, request| parser.region_by_code(request.read(), &request.text()))
}

fn answer<T: Encode>(call: impl FnOnce(&Parser, &mut Request) -> Result<T>) -> *const f64 {
    let outcome = PARSER.with(|parser| {
        let parser = parser.get().expect("`open` is called first");
        REQUEST.with_borrow(|numbers| call(parser, &mut Request::new(numbers)))
    });
    REPLY.with_borrow_mut(|reply| reply.write(&outcome))
}
