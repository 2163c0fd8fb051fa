//! Which sites and replacements the options ask for.

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use globset::GlobMatcher;
use itertools::Itertools;

use super::site::Site;
use super::swap::{self, Swap};
use crate::model::{class_globs, fits_glob};
use crate::run::Run;

/// For a run that picks nothing at random, so that it repeats and its verdicts can be kept.
const STEADY_SEED: i64 = 1;

pub struct Choice {
    pub seed: i64,
    takes_internal: bool,
    takes_external: bool,
    interfaces: Vec<GlobMatcher>,
    site_count: Option<usize>,
    replacements: Replacements,
    /// A named replacement may fit only in another module.
    has_neighbours: bool,
}

enum Replacements {
    All,
    Random,
    Named(GlobMatcher),
}

impl Choice {
    pub fn new(run: &Run) -> Result<Choice> {
        let options = run.options;
        let strategies =
            options.strategies.iter().map(|name| name.trim()).filter(|name| !name.is_empty()).collect_vec();
        if let Some(unknown) = strategies.iter().find(|name| !["internal", "external"].contains(name)) {
            bail!("unitgen.strategies has {unknown}; give internal, external or both");
        }
        let site_count = match options.n_change {
            None | Some(-1) => None,
            Some(count @ 1..) => Some(count as usize),
            Some(count) => bail!("unitgen.nChange is {count}; set it to a number of sites, or to -1 for all"),
        };
        let replacements = match options.replacement.as_deref().map_or("", str::trim) {
            "" | "all" => Replacements::All,
            "random" => Replacements::Random,
            name => Replacements::Named(class_globs(&[name.to_owned()])?.remove(0)),
        };
        let is_random = site_count.is_some() || matches!(replacements, Replacements::Random);
        Ok(Choice {
            seed: match options.seed {
                0 if is_random => fastrand::i64(2..1_000_000),
                0 => STEADY_SEED,
                given => given,
            },
            takes_internal: strategies.is_empty() || strategies.contains(&"internal"),
            takes_external: strategies.is_empty() || strategies.contains(&"external"),
            interfaces: class_globs(&options.interfaces)?,
            site_count,
            replacements,
            has_neighbours: run.module.is_one_of_several(),
        })
    }

    /// By `interfaces` and `strategies`. A site stays even if it has no replacement left.
    pub fn narrow(&self, mut sites: Vec<Site>) -> Vec<Site> {
        sites.retain(|site| {
            self.interfaces.is_empty() || self.interfaces.iter().any(|glob| fits_glob(glob, &site.interface))
        });
        for site in &mut sites {
            site.replacements.retain(|one| if one.is_internal { self.takes_internal } else { self.takes_external });
        }
        sites
    }

    /// In the order of the sites.
    pub fn pick<'s>(&self, sites: &'s [Site]) -> Result<Vec<Swap<'s>>> {
        let mut rng = Rng::with_seed(self.seed as u64);
        let mut offers = sites.chunks(1).map(|site| swap::all(site).collect_vec()).collect_vec();
        if let Replacements::Named(glob) = &self.replacements {
            let offered = swap::all(sites).map(|swap| &swap.replacement.name).sorted().dedup().join(", ");
            let fits = |swap: &Swap| fits_glob(glob, &swap.replacement.class) || glob.is_match(&swap.replacement.name);
            offers.iter_mut().for_each(|swaps| swaps.retain(fits));
            ensure!(
                self.has_neighbours || offered.is_empty() || offers.iter().any(|swaps| !swaps.is_empty()),
                "unitgen.replacement is {}, which fits no site; give all, random or one of {offered}",
                glob.glob()
            );
        }
        offers.retain(|swaps| !swaps.is_empty());
        if let Some(count) = self.site_count {
            let picked = rng.choose_multiple(offers.into_iter().enumerate(), count.min(sites.len()));
            offers = picked.into_iter().sorted_by_key(|(place, _)| *place).map(|(_, swaps)| swaps).collect();
        }
        Ok(match self.replacements {
            Replacements::Random => offers.into_iter().filter_map(|swaps| rng.choice(swaps)).collect(),
            _ => offers.into_iter().flatten().collect(),
        })
    }
}
