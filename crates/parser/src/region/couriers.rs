//! Each courier's own ids for the regions.

use super::{Id, Regions};
use crate::CourierArea;

/// The count of regions; for each, in order, its id and where its text ends; then the texts. A region's
/// text has a line for each courier: the courier, a tab, and its id. Numbers have four bytes, little-endian.
pub const SECTION: &str = "regions.couriers";

/// The section for some regions, in the order of their ids, each with its text.
pub fn build(regions: &[(Id, String)]) -> Vec<u8> {
    let (mut bytes, mut texts) = ((regions.len() as u32).to_le_bytes().to_vec(), String::new());
    for (id, text) in regions {
        texts.push_str(text);
        bytes.extend([id.0, texts.len() as u32].map(u32::to_le_bytes).as_flattened());
    }
    bytes.extend(texts.bytes());
    bytes
}

impl Regions {
    /// A region's id at each courier. Couriers number districts, so a village takes the nearest id above it.
    pub(super) fn courier_areas(&self, id: Id) -> Vec<CourierArea> {
        let mut areas = Vec::<CourierArea>::new();
        if self.couriers.is_none() {
            return areas;
        }
        for (courier, own) in self.tree.lineage(id).flat_map(|part| self.own_couriers(part)) {
            if let Err(at) = areas.binary_search_by(|area| area.courier.as_str().cmp(courier)) {
                areas.insert(at, CourierArea { courier: courier.to_owned(), id: own.to_owned() });
            }
        }
        areas
    }

    /// Each courier that lists this very region, with its id.
    pub fn own_couriers(&self, id: Id) -> impl Iterator<Item = (&str, &str)> {
        self.couriers_text(id).unwrap_or_default().lines().filter_map(|line| line.split_once('\t'))
    }

    fn couriers_text(&self, id: Id) -> Option<&str> {
        let (count, rest) = self.couriers.as_ref()?.split_first_chunk()?;
        let (table, texts) = rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(8)?)?;
        let rows: &[[[u8; 4]; 2]] = table.as_chunks().0.as_chunks().0;
        let at = rows.binary_search_by_key(&id.0, |row| u32::from_le_bytes(row[0])).ok()?;
        let start = at.checked_sub(1).map_or(0, |last| u32::from_le_bytes(rows[last][1]));
        str::from_utf8(texts.get(start as usize..u32::from_le_bytes(rows[at][1]) as usize)?).ok()
    }
}
