//! `alamat update`.

use std::path::PathBuf;

use alamat_parser::{
    CodeSystem, Options, Pack, Parser,
    region::{resolver::features, tree},
};
use alamat_tables::{ColumnNames, Dialect};
use alamat_training::{
    PackWriter, columns, postal,
    regions::{Atlas, Reader, Report},
};
use anyhow::{Result, ensure};

use super::{
    output,
    regions::CODE_SYSTEMS,
    setup::{PackArgs, one_of},
    train::check_destination,
};

/// Put new regions, postcodes, aliases or your own ids into a pack, without retraining
///
/// What no file changes is kept. Every row is applied, or reported with its line.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pack: PackArgs,
    /// Where to write the new pack
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    files: Files,
    /// Whose codes the tables of postcodes, centres, aliases and ids have [default: official, but refuse any that could be BPS's]
    #[arg(long, value_name = "SYSTEM", value_parser = one_of(&CODE_SYSTEMS))]
    code_system: Option<CodeSystem>,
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
    /// A courier's area table (id, and the names of its regions); repeat it for more couriers
    #[arg(long, value_name = "NAME=FILE", value_parser = courier)]
    courier: Vec<(String, PathBuf)>,
    /// The statistics agency's codes (code, bps_code)
    #[arg(long, value_name = "FILE")]
    bps_codes: Option<PathBuf>,
    /// Bring an older pack's regions forward, with the built-in pack's spellings, streets, weights and other codes
    #[arg(long)]
    upgrade: bool,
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

pub fn run(Args { pack, output, files, code_system, dialect }: Args) -> Result<()> {
    ensure!(output.as_os_str() != "-", "--output takes a file");
    check_destination(&output)?;
    let pack = pack.open()?;
    let mut writer = PackWriter::from(&pack);
    if let Some(path) = &files.columns {
        columns::set_names(path, &mut writer)?;
    }
    let has_regions = pack.get(tree::BRANCHES).is_some();
    ensure!(
        has_regions || (files.postal.is_none() && files.shipping.is_none()),
        "the pack `{}` has no regions to update",
        pack.manifest.name
    );
    if let Some(path) = &files.postal {
        postal::set_rules(path, &mut writer)?;
    }
    if let Some(path) = &files.shipping {
        postal::set_shipping_rules(path, &mut writer)?;
    }
    let mut summary = "written".to_owned();
    if files.upgrade
        || files.vocabulary.is_some()
        || !files.courier.is_empty()
        || files.tables().next().is_some()
    {
        let mut atlas = Atlas::of(&pack)?;
        (atlas.dialect, atlas.code_system) = (dialect, code_system);
        summary = update_regions(&mut atlas, &files, &mut writer)?;
    }
    writer.save(&output)?;
    eprintln!("{}: {summary}", output::printable(&output.to_string_lossy()));
    Ok(())
}

/// Returns the counts of regions and rows, in words.
fn update_regions(atlas: &mut Atlas, files: &Files, writer: &mut PackWriter) -> Result<String> {
    if files.upgrade {
        let newer = Pack::named("id")?;
        atlas.upgrade(Atlas::of(&newer)?);
        if let Some(weights) = newer.get(features::SECTION) {
            writer.sections.entry(features::SECTION.to_owned()).or_insert(weights.to_vec());
        }
    }
    if let Some(path) = &files.vocabulary {
        atlas.set_vocabulary(path)?;
    }
    let mut rows = Rows::default();
    for (path, read) in files.tables() {
        rows.tell(read(atlas, path)?)?;
    }
    atlas.write(writer)?;
    if !files.courier.is_empty() {
        let pack = writer.to_pack()?;
        let (parser, columns) = (Parser::new(&pack, &Options::default())?, ColumnNames::of(&pack)?);
        for (courier, path) in &files.courier {
            rows.tell(atlas.set_courier(courier, path, &parser, &columns)?)?;
        }
        atlas.write(writer)?;
    }
    let [provinces, regencies, districts, villages] = atlas.counts();
    let gone =
        if atlas.gone > 0 { format!("; {} of the old list are gone", atlas.gone) } else { String::new() };
    Ok(format!(
        "{provinces} provinces, {regencies} regencies, {districts} districts, {villages} villages{gone}; \
         {} rows applied, {} skipped",
        rows.applied, rows.skipped
    ))
}

impl Files {
    /// The tables that are keyed by codes, in the order in which they are applied.
    fn tables(&self) -> impl Iterator<Item = (&PathBuf, Reader)> {
        let all: [(_, Reader); 6] = [
            (&self.regions, Atlas::set_list),
            (&self.bps_codes, Atlas::set_bps_codes),
            (&self.postcodes, Atlas::set_postcodes),
            (&self.centres, Atlas::set_centres),
            (&self.aliases, Atlas::add_aliases),
            (&self.ids, Atlas::set_external_ids),
        ];
        all.into_iter().filter_map(|(path, read)| Some((path.as_ref()?, read)))
    }
}

/// The counts of the rows so far.
#[derive(Default)]
struct Rows {
    applied: usize,
    skipped: usize,
}

impl Rows {
    /// Names each row that was not applied. A file with a wrong row ends the command.
    fn tell(&mut self, Report { file, applied, skipped, refused }: Report) -> Result<()> {
        let mut lines: Vec<_> = skipped
            .iter()
            .map(|row| (row, "skipped"))
            .chain(refused.iter().map(|row| (row, "wrong")))
            .collect();
        lines.sort();
        for ((line, cause), fate) in lines {
            output::note(format!("{file}, line {line}: {cause} ({fate})"));
        }
        let all = applied + skipped.len() + refused.len();
        ensure!(
            refused.is_empty(),
            "{file}: {} of {all} rows are wrong, so no pack was written",
            refused.len()
        );
        self.applied += applied;
        self.skipped += skipped.len();
        Ok(())
    }
}

fn courier(text: &str) -> Result<(String, PathBuf), &'static str> {
    match text.split_once('=') {
        Some((name, path))
            if !name.trim().is_empty() && !name.contains(char::is_control) && !path.is_empty() =>
        {
            Ok((name.trim().to_owned(), path.into()))
        }
        _ => Err("write the courier's name and its table, as in kurir=areas.csv"),
    }
}
