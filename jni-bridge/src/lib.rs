//! The JNI door from the Maven plugin into the core.

mod maven;

use std::panic::resume_unwind;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use jni::EnvUnowned;
use jni::errors::ThrowRuntimeExAndDefault;
use jni::objects::{JObject, JString};
use unitgen_core::run::{Cancel, Request};

use maven::Maven;

/// An overflow would kill Maven. Only the pages that get used cost memory.
const STACK_BYTES: usize = 256 << 20;
const CANCEL_POLL: Duration = Duration::from_millis(20);

/// `CoreCall.run`: returns null, or why the run failed. A panic becomes a `RuntimeException`.
#[unsafe(no_mangle)]
pub extern "system" fn Java_dev_unitgen_maven_CoreCall_run<'caller>(
    mut env: EnvUnowned<'caller>,
    call: JObject<'caller>,
    request: JString<'caller>,
) -> JString<'caller> {
    env.with_env(|env| match run(&request.try_to_string(env)?, &Maven::new(env, &call)?) {
        Ok(()) => Ok(JString::default()),
        Err(error) => env.new_string(format!("{error:#}")),
    })
    .resolve::<ThrowRuntimeExAndDefault>()
}

/// Works on a thread of its own while the caller's watches for a cancel, so Java never holds a pointer of ours.
fn run(request: &str, maven: &Maven) -> Result<()> {
    let request: Request = serde_json::from_str(request).context("cannot read the plugin's request")?;
    let cancel = Cancel::default();
    let (working, finished) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let work = thread::Builder::new()
            .name("unitgen".to_owned())
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || {
                let _closed_on_return_or_panic = working;
                unitgen_core::run(&request, maven, &cancel)
            })
            .context("cannot start a thread")?;
        while finished.recv_timeout(CANCEL_POLL) == Err(RecvTimeoutError::Timeout) {
            if maven.is_cancelled() {
                cancel.request();
            }
        }
        work.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}
