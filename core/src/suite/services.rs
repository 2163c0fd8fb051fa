//! Makes the services that `module-info` provides visible on the class path, for tests that run there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use cafebabe::attributes::AttributeData;

/// Lists the providers of the modules in `folders` below `output`. Returns it for the class path, if there are any.
pub fn declare<'p>(folders: impl Iterator<Item = &'p PathBuf>, output: &Path) -> Result<Option<PathBuf>> {
    let mut providers = BTreeMap::<String, String>::new();
    for descriptor in folders.map(|folder| folder.join("module-info.class")).filter(|file| file.is_file()) {
        let bytes = fs::read(&descriptor)?;
        let class = cafebabe::parse_class(&bytes)
            .map_err(|error| anyhow!("cannot read {} ({error}); run mvn clean", descriptor.display()))?;
        for attribute in &class.attributes {
            let AttributeData::Module(module) = &attribute.data else { continue };
            for service in &module.provides {
                let lines = providers.entry(service.service_interface_name.replace('/', ".")).or_default();
                lines.extend(service.provides_with.iter().map(|provider| provider.replace('/', ".") + "\n"));
            }
        }
    }
    if providers.is_empty() {
        return Ok(None);
    }
    let folder = output.join("META-INF").join("services");
    let write = || {
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        providers.iter().try_for_each(|(service, lines)| fs::write(folder.join(service), lines))
    };
    write()
        .with_context(|| format!("cannot write in {}; check that the build folder is writable", output.display()))?;
    Ok(Some(output.to_owned()))
}
