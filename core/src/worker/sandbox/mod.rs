//! The operating system's guards around a worker, behind those the agent puts inside the JDK.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
pub use linux::confine;

/// Only the agent guards a worker on this system, so no guard is named.
#[cfg(not(target_os = "linux"))]
pub fn confine(
    _command: &mut std::process::Command,
    _writable: &[&std::path::Path],
) -> anyhow::Result<Vec<&'static str>> {
    Ok(Vec::new())
}
