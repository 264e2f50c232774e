//! The open parsers. The JVM holds a number instead of a pointer, and each call holds its parser,
//! so that closing one twice, or during a call, is harmless.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
};

use parking_lot::RwLock;

use crate::{Error, Parser, Result};

static OPEN: RwLock<BTreeMap<i64, Arc<Parser>>> = RwLock::new(BTreeMap::new());
static NEXT_HANDLE: AtomicI64 = AtomicI64::new(1);

pub fn add(parser: Parser) -> i64 {
    let handle = NEXT_HANDLE.fetch_add(1, Ordering::Relaxed);
    OPEN.write().insert(handle, Arc::new(parser));
    handle
}

pub fn get(handle: i64) -> Result<Arc<Parser>> {
    OPEN.read().get(&handle).cloned().ok_or_else(|| Error::InvalidArgument("the parser is closed".into()))
}

/// Returns the parser, so that it is freed outside the lock.
pub fn remove(handle: i64) -> Option<Arc<Parser>> {
    OPEN.write().remove(&handle)
}
