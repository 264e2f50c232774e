//! `alamat regions`.

use std::fmt::Write as _;

use alamat_parser::{CodeSystem, Region, region::Regions};
use anyhow::{Context, Result};

use super::{
    output,
    setup::{PackArgs, one_of},
};

pub static CODE_SYSTEMS: [(&str, CodeSystem); 3] =
    [("official", CodeSystem::Official), ("former", CodeSystem::Former), ("bps", CodeSystem::Bps)];

/// Search the official regions, or list those inside one
#[derive(clap::Args)]
pub struct Args {
    /// The start of a name or of a postcode, or a dotted code [default: list the regions inside --parent]
    query: Vec<String>,
    /// Look only inside the region with this code
    #[arg(long, value_name = "CODE")]
    parent: Option<String>,
    /// Take the query for a code of this system: Kemendagri's, its list before this one, or the statistics agency's
    #[arg(long, value_name = "SYSTEM", value_parser = one_of(&CODE_SYSTEMS), requires = "query", conflicts_with = "parent")]
    code_system: Option<CodeSystem>,
    /// The most regions that a search returns
    #[arg(long, default_value_t = 10, value_name = "N")]
    limit: usize,
    #[arg(long, default_value = "table")]
    format: Format,
    #[command(flatten)]
    pack: PackArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A line for each region: its code, postcode, names, your own id and the couriers'
    Table,
    /// One object a line
    Json,
}

pub fn run(args: Args) -> Result<()> {
    let pack = args.pack.open()?;
    let regions =
        Regions::open(&pack)?.with_context(|| format!("the pack `{}` has no regions", pack.manifest.name))?;
    let (query, parent) = (args.query.join(" "), args.parent.as_deref());
    let found = match args.code_system {
        Some(system) => Vec::from_iter(regions.by_code(system, &query)?),
        None if args.query.is_empty() => regions.children(parent)?,
        None => regions.search(&query, parent, args.limit)?,
    };
    let mut text = String::new();
    for region in &found {
        match args.format {
            Format::Table => writeln!(text, "{}", output::printable(&row(region)))?,
            Format::Json => writeln!(text, "{}", serde_json::to_string(region)?)?,
        }
    }
    if found.is_empty() {
        eprintln!("alamat: no region found");
    }
    output::write(None, text)
}

fn row(region: &Region) -> String {
    let names =
        [&region.village, &region.district, &region.regency].into_iter().flatten().chain([&region.province]);
    let names: Vec<&str> = names.map(String::as_str).collect();
    let couriers = region.couriers.iter().map(|area| format!("  [{}: {}]", area.courier, area.id));
    let id = String::from_iter(region.external_id.iter().map(|id| format!("  [{id}]")).chain(couriers));
    format!(
        "{:13}  {:5}  {}{id}",
        region.code,
        region.postcode.as_deref().unwrap_or_default(),
        names.join(", ")
    )
}
