//! `alamat update`.

use std::path::PathBuf;

use alamat_tables::Dialect;
use alamat_training::{PackWriter, regions::Atlas};
use anyhow::{Result, ensure};

use super::{output, setup::PackArgs};

/// Put new regions, postcodes, aliases or your own ids into a pack, without retraining
///
/// Each table has a region's code in its first column. What no file changes is kept.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pack: PackArgs,
    /// Where to write the new pack
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    dialect: Dialect,
}

#[derive(clap::Args)]
#[group(required = true)]
struct Files {
    /// A whole new list (code, name); the names that it changes stay as aliases
    #[arg(long, value_name = "FILE")]
    regions: Option<PathBuf>,
    /// Postcodes (village code, postcode)
    #[arg(long, value_name = "FILE")]
    postcodes: Option<PathBuf>,
    /// Centres (code, latitude, longitude)
    #[arg(long, value_name = "FILE")]
    centres: Option<PathBuf>,
    /// More names (code, alias, alias...)
    #[arg(long, value_name = "FILE")]
    aliases: Option<PathBuf>,
    /// Your own id for each region, such as a courier's area code (code, id)
    #[arg(long, value_name = "FILE")]
    ids: Option<PathBuf>,
    /// The markers and short forms of names, as in models/id/regions.toml
    #[arg(long, value_name = "FILE")]
    vocabulary: Option<PathBuf>,
    /// The postal rules and messages, as in models/id/postal.toml
    #[arg(long, value_name = "FILE")]
    postal: Option<PathBuf>,
    /// The verdict's thresholds, the questions and the label's words, as in models/id/shipping.toml
    #[arg(long, value_name = "FILE")]
    shipping: Option<PathBuf>,
    /// The names of address columns, as in models/columns.toml
    #[arg(long, value_name = "FILE")]
    columns: Option<PathBuf>,
}

pub fn run(Args { pack, output, files, dialect }: Args) -> Result<()> {
    ensure!(output.as_os_str() != "-", "--output takes a file");
    let pack = pack.open()?;
    let mut writer = PackWriter::from(&pack);
    files.columns.as_ref().map(|path| alamat_training::columns::set_names(path, &mut writer)).transpose()?;
    if pack.get(alamat_parser::region::tree::BRANCHES).is_none() {
        let Files { regions, postcodes, centres, aliases, ids, vocabulary, postal, shipping, columns: _ } =
            &files;
        let needs_regions = [regions, postcodes, centres, aliases, ids, vocabulary, postal, shipping]
            .iter()
            .any(|file| file.is_some());
        ensure!(!needs_regions, "the pack `{}` has no regions to update", pack.manifest.name);
        return output::write(Some(&output), writer.to_bytes());
    }
    let mut atlas = Atlas::of(&pack)?;
    atlas.dialect = dialect;
    files.vocabulary.map(|path| atlas.set_vocabulary(&path)).transpose()?;
    let gone = files.regions.map(|path| atlas.set_list(&path)).transpose()?;
    files.postcodes.map(|path| atlas.set_postcodes(&path)).transpose()?;
    files.centres.map(|path| atlas.set_centres(&path)).transpose()?;
    files.aliases.map(|path| atlas.add_aliases(&path)).transpose()?;
    files.ids.map(|path| atlas.set_external_ids(&path)).transpose()?;

    atlas.write(&mut writer)?;
    files.postal.map(|path| alamat_training::postal::set_rules(&path, &mut writer)).transpose()?;
    files.shipping.map(|path| alamat_training::postal::set_shipping_rules(&path, &mut writer)).transpose()?;
    output::write(Some(&output), writer.to_bytes())?;

    let [provinces, regencies, districts, villages] = atlas.counts();
    let gone = gone
        .filter(|&gone| gone > 0)
        .map(|gone| format!("; {gone} of the old list are gone"))
        .unwrap_or_default();
    let path = output.to_string_lossy();
    eprintln!(
        "{}: {provinces} provinces, {regencies} regencies, {districts} districts, {villages} villages{gone}",
        output::printable(&path)
    );
    Ok(())
}
