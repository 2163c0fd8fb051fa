//! Writes sites and swaps in every report format.

mod graph;
mod html;
mod json;
pub mod text;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{fs, ptr};

use anyhow::{Context, Result};
use itertools::Itertools;

use super::contract::Contract;
use super::patch;
use super::site::Site;
use super::swap::{Swap, Verdict};
use crate::model::{ClassName, Program, source};
use crate::run::Run;
use crate::store::disk;

pub struct Report<'a> {
    pub run: &'a Run<'a>,
    pub program: &'a Program,
    pub sites: &'a [Site],
    /// In the order of their sites.
    pub swaps: &'a [Swap<'a>],
    pub seed: i64,
    /// Tests that judge nothing, each with the reason.
    pub left_out: &'a [String],
}

fn folder(run: &Run) -> PathBuf {
    run.module.work_dir().join("diversify")
}

/// So that a run that fails or skips the module leaves no earlier run's reports to be taken for its own.
pub fn remove(run: &Run) -> Result<()> {
    let folder = folder(run);
    if folder.exists() {
        fs::remove_dir_all(&folder)
            .with_context(|| format!("cannot remove {}; check that the build folder is writable", folder.display()))?;
    }
    Ok(())
}

impl<'a> Report<'a> {
    pub fn write(&self) -> Result<()> {
        let folder = folder(self.run);
        for (file, content) in [
            ("swaps.json", json::render(self)?),
            ("report.txt", text::render(self)),
            ("index.html", html::render(self)),
        ] {
            disk::write(&folder.join(file), content.as_bytes())?;
        }
        for swap in self.swaps {
            disk::write(
                &folder.join(patch_file(swap)),
                &source::encode(&self.patch(swap), &self.run.module.encoding)?,
            )?;
        }
        self.run.info(&format!("Reports: {}", folder.display()));
        Ok(())
    }

    fn by_interface(&self) -> BTreeMap<&'a ClassName, Vec<&'a Site>> {
        self.sites.iter().into_group_map_by(|site| &site.interface).into_iter().collect()
    }

    fn by_verdict(&self) -> BTreeMap<Verdict, Vec<&'a Swap<'a>>> {
        self.swaps.iter().into_group_map_by(|swap| swap.verdict()).into_iter().collect()
    }

    fn swaps_at(&self, site: &Site) -> &'a [Swap<'a>] {
        let start = self.swaps.partition_point(|swap| ptr::from_ref(swap.site) < ptr::from_ref(site));
        let rest = &self.swaps[start..];
        &rest[..rest.partition_point(|swap| ptr::eq(swap.site, site))]
    }

    fn edit(&self, swap: &Swap) -> String {
        let text = self.program.source_text(&self.run.module.base_dir.join(&swap.site.file));
        text.map(|text| patch::edit(swap, &text)).unwrap_or_default()
    }

    fn patch(&self, swap: &Swap) -> String {
        self.edit(swap) + &patch::addition(swap, self.seed)
    }

    fn replay(&self, swap: &Swap) -> String {
        let is_shuffle = swap.replacement.contract == Contract::Shuffled;
        let seed = if is_shuffle { format!(" -Dunitgen.seed={}", self.seed) } else { String::new() };
        let (version, id) = (env!("CARGO_PKG_VERSION"), &swap.replacement.id);
        format!("mvn dev.unitgen:unitgen-maven-plugin:{version}:diversify -Dunitgen.swap={id}{seed}")
    }
}

fn patch_file(swap: &Swap) -> String {
    format!("patches/{}.patch", swap.replacement.id)
}
