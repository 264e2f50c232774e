//! A child that is forked while other threads parse never hangs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use alamat::{Engine, Error, Options, Pack, Parser};

use crate::{command::ADDRESS, support::other_graph};

const WORKED: i32 = 0;
const REFUSED: i32 = 1;
const FAILED: i32 = 2;

/// Uses the parent's parser, and then one of its own.
fn child(inherited: &Parser, pack: &Pack, options: &Options) -> i32 {
    let parsed = inherited.parse(ADDRESS).and_then(|_| Parser::new(pack, options)?.parse(ADDRESS));
    match parsed {
        Ok(address) if !address.elements.is_empty() => WORKED,
        Err(Error::Unavailable(cause)) if cause.contains("forked") => REFUSED,
        _ => FAILED,
    }
}

/// The wait status of a child that exits with what `work` returns, or is killed if it hangs.
fn fork(work: impl FnOnce() -> i32) -> i32 {
    // SAFETY: the child leaves through `_exit`, and never returns to the test harness.
    unsafe {
        let (child, mut status) = (libc::fork(), -1);
        if child == 0 {
            libc::alarm(120);
            libc::_exit(std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).unwrap_or(FAILED));
        }
        libc::waitpid(child, &mut status, 0);
        status
    }
}

/// The exit code of each of some children, or -1 for one that was killed.
fn children(pack: &Pack, engine: Engine) -> Vec<i32> {
    let mut options = Options::default();
    options.engine = engine;
    let (parser, is_done) = (Parser::new(pack, &options).unwrap(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    parser.parse(ADDRESS).unwrap();
                }
            });
        }
        let statuses = (0..10).map(|_| fork(|| child(&parser, pack, &options)));
        let codes =
            statuses.map(|status| if libc::WIFEXITED(status) { libc::WEXITSTATUS(status) } else { -1 });
        let codes = codes.collect();
        is_done.store(true, Relaxed);
        codes
    })
}

#[test]
fn a_child_parses_under_the_default_options() {
    assert_eq!(children(&Pack::named("id").unwrap(), Engine::Auto), [WORKED; 10]);
}

#[test]
fn on_onnx_runtime_a_child_parses_or_is_told_why_not() {
    let codes = children(&Pack::named("id").unwrap(), Engine::OnnxRuntime);
    assert!(codes.iter().all(|code| [WORKED, REFUSED].contains(code)), "{codes:?}");
}

#[test]
fn on_rten_a_child_is_told_why_it_cannot_parse() {
    assert_eq!(children(&Pack::from_bytes(other_graph()).unwrap(), Engine::Builtin), [REFUSED; 10]);
}
