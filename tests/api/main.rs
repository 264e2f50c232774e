//! The tests of the public API and of the command, in one binary.

mod columns;
mod command;
mod files;
#[cfg(unix)]
mod fork;
mod labels;
mod memory;
mod orders;
mod output;
mod packs;
mod parser;
mod postal;
mod prepare;
mod providers;
mod regions;
mod shipping;
mod support;
mod text;
mod update;
mod world;

use std::sync::LazyLock;

use alamat::{Options, Pack, Parser};

/// The shipped `id` pack with the default options.
static ID: LazyLock<Parser> =
    LazyLock::new(|| Parser::new(&Pack::named("id").unwrap(), &Options::default()).unwrap());
