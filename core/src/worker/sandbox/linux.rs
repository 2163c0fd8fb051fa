//! Confines a child process with Landlock and seccomp.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use landlock::{ABI, AccessFs, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule, TargetArch,
};

/// The first ABI that also governs truncation. Older kernels enforce the part they know.
const LANDLOCK_ABI: ABI = ABI::V3;

/// Makes `command` start a process that can change files only below the `writable` folders, and
/// can neither open a socket nor start another process. Returns the names of the guards that this
/// kernel puts in force.
pub fn confine(command: &mut Command, writable: &[&Path]) -> Result<Vec<&'static str>> {
    let ruleset = write_ruleset(writable)?;
    let filters = system_call_filters().context("cannot build the worker's seccomp filter")?;
    let in_force = [ruleset.is_some().then_some("Landlock"), (!filters.is_empty()).then_some("seccomp")];
    // SAFETY: between fork and exec, the closure only makes system calls on what was prepared
    // here. It neither allocates nor locks.
    unsafe {
        command.pre_exec(move || {
            if let Some(ruleset) = &ruleset {
                restrict_self(ruleset)?;
            }
            filters
                .iter()
                .try_for_each(|filter| seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error()))
        });
    }
    Ok(in_force.into_iter().flatten().collect())
}

/// `None` on a kernel without Landlock. Pipes need no rule, even when opened as `/dev/fd/N`.
fn write_ruleset(writable: &[&Path]) -> Result<Option<OwnedFd>> {
    let writes = AccessFs::from_write(LANDLOCK_ABI);
    let mut ruleset = Ruleset::default().handle_access(writes)?.create()?;
    for path in writable.iter().copied().chain([Path::new("/dev/null")]) {
        let opened = PathFd::new(path).with_context(|| format!("cannot let the worker write to {}", path.display()))?;
        ruleset = ruleset.add_rule(PathBeneath::new(opened, writes))?;
    }
    Ok(ruleset.into())
}

/// The crate's own method consumes the ruleset, but a command can be spawned more than once.
fn restrict_self(ruleset: &OwnedFd) -> io::Result<()> {
    // SAFETY: both calls take only integers.
    let failed = unsafe {
        libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0
            || libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) != 0
    };
    if failed {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// Empty on a processor that seccompiler does not know. `exec` stays allowed, as the launcher
/// needs it and it makes no new process; so does `socketpair`, which the JDK uses internally.
fn system_call_filters() -> Result<Vec<BpfProgram>> {
    let Ok(arch) = TargetArch::try_from(std::env::consts::ARCH) else {
        return Ok(Vec::new());
    };
    let not_a_thread =
        SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(libc::CLONE_THREAD as u64), 0)?;
    let forbidden = BTreeMap::from([
        (libc::SYS_socket, Vec::new()),
        (libc::SYS_clone, vec![SeccompRule::new(vec![not_a_thread])?]),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_fork, Vec::new()),
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_vfork, Vec::new()),
    ]);
    // A filter cannot read clone3's flags. Told that it does not exist, libc falls back to clone.
    let absent = BTreeMap::from([(libc::SYS_clone3, Vec::new())]);
    [(forbidden, libc::EACCES), (absent, libc::ENOSYS)]
        .into_iter()
        .map(|(calls, errno)| {
            let refusal = SeccompAction::Errno(errno as u32);
            Ok(SeccompFilter::new(calls, SeccompAction::Allow, refusal, arch)?.try_into()?)
        })
        .collect()
}
