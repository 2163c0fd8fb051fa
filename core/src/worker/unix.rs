//! How a worker is tied to the core on Linux and macOS.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

/// Leaves the pipe open in the child, and adds the path that opens it there as the next argument.
pub fn pass_pipe(command: &mut Command, pipe: impl Into<OwnedFd>) {
    let pipe = pipe.into();
    command.arg(format!("/dev/fd/{}", pipe.as_raw_fd()));
    // SAFETY: `fcntl` may be called between fork and exec, and the closure owns the descriptor.
    unsafe {
        command.pre_exec(move || match libc::fcntl(pipe.as_raw_fd(), libc::F_SETFD, 0) {
            -1 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        });
    }
}

/// Ctrl-C must reach only the build tool, or a cancelled run would look like a crashed worker.
pub fn shield_from_terminal(command: &mut Command) {
    command.process_group(0);
}
