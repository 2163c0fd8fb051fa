//! The calls back into the plugin's `CoreCall`.

use std::path::PathBuf;

use anyhow::anyhow;
use jni::errors::{Error, Result};
use jni::objects::{JObject, JObjectArray, JString};
use jni::refs::Global;
use jni::{Env, JValue, JavaVM, jni_sig, jni_str};
use unitgen_core::run::{Host, Level};

pub struct Maven {
    vm: JavaVM,
    call: Global<JObject<'static>>,
}

impl Maven {
    pub fn new(env: &Env, call: &JObject) -> Result<Maven> {
        Ok(Maven { vm: env.get_java_vm()?, call: env.new_global_ref(call)? })
    }

    /// A JVM that cannot answer no longer wants the result either.
    pub fn is_cancelled(&self) -> bool {
        self.attached(|env| env.call_method(&self.call, jni_str!("isCancelled"), jni_sig!("()Z"), &[])?.z())
            .unwrap_or(true)
    }

    /// Attaches only for the call, since a thread left attached would keep the JVM from exiting.
    fn attached<T>(&self, callback: impl FnOnce(&mut Env) -> Result<T>) -> Result<T> {
        self.vm.attach_current_thread_for_scope(callback)
    }

    fn jars(&self, env: &mut Env, coordinates: &str) -> Result<Vec<PathBuf>> {
        let coordinates = env.new_string(coordinates)?;
        let signature = jni_sig!("(Ljava/lang/String;)[Ljava/lang/String;");
        let jars = env.call_method(&self.call, jni_str!("resolve"), signature, &[JValue::Object(&coordinates)])?.l()?;
        let jars = env.cast_local::<JObjectArray<JString>>(jars)?;
        (0..jars.len(env)?).map(|index| Ok(jars.get_element(env, index)?.try_to_string(env)?.into())).collect()
    }
}

impl Host for Maven {
    fn log(&self, level: Level, message: &str) {
        // The journal has the line too, so losing it here must not end the run.
        let _ = self.attached(|env| {
            let message = env.new_string(message)?;
            let arguments = [JValue::Bool(level == Level::Warn), JValue::Object(&message)];
            env.call_method(&self.call, jni_str!("log"), jni_sig!("(ZLjava/lang/String;)V"), &arguments).map(drop)
        });
    }

    fn resolve(&self, coordinates: &str) -> anyhow::Result<Vec<PathBuf>> {
        self.attached(|env| self.jars(env, coordinates)).map_err(|error| {
            let cause = match error {
                Error::CaughtJavaException { msg, .. } => msg,
                other => other.to_string(),
            };
            anyhow!("cannot fetch {coordinates}; run once with Maven online and able to reach it: {cause}")
        })
    }
}
