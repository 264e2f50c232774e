//! `alamat import`.

use std::path::PathBuf;

use alamat_training::train;
use anyhow::Result;

/// Make a pack of an ONNX token classifier, such as an export of dslim/bert-base-NER
#[derive(clap::Args)]
pub struct Args {
    /// The .onnx file or its folder, with config.json and tokenizer.json beside it
    model: PathBuf,
    /// The pack to write
    #[arg(long, value_name = "PACK")]
    out: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    super::train::check_destination(&args.out)?;
    let pack = train::import::import(&args.model, &super::train::pack_name(&args.out))?;
    super::train::save(&pack, &args.out)
}
