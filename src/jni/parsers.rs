//! The open parsers. The JVM holds a number instead of a pointer, and each call holds its parser,
//! so that closing one twice, or during a call, is harmless.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use parking_lot::RwLock;

use crate::{Error, Parser, Result};

static OPEN: RwLock<Vec<(i64, Arc<Parser>)>> = RwLock::new(Vec::new());
static NEXT_HANDLE: AtomicI64 = AtomicI64::new(1);

pub fn add(parser: Parser) -> i64 {
    let handle = NEXT_HANDLE.fetch_add(1, Ordering::Relaxed);
    OPEN.write().push((handle, Arc::new(parser)));
    handle
}

pub fn get(handle: i64) -> Result<Arc<Parser>> {
    let parser = OPEN.read().iter().find(|(own, _)| *own == handle).map(|(_, parser)| parser.clone());
    parser.ok_or_else(|| Error::InvalidArgument("the parser is closed".into()))
}

/// Returns the parser, so that it is freed outside the lock.
pub fn remove(handle: i64) -> Option<Arc<Parser>> {
    let mut open = OPEN.write();
    let at = open.iter().position(|(own, _)| *own == handle)?;
    Some(open.swap_remove(at).1)
}
