//! Fingerprints of compiled code that do not change when lines move.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use crate::model::ClassName;
use crate::worker::{Encoder, Opcode, Worker};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ClassHashes {
    /// Of all but the methods' code: supertypes, fields, annotations and the methods' declarations.
    pub rest: i64,
    /// Of each method's code, by name and descriptor: `add(II)I`.
    pub methods: BTreeMap<String, i64>,
}

/// For every class of the module and of `test_dirs`.
pub fn method_hashes(worker: &mut Worker, test_dirs: &[impl AsRef<Path>]) -> Result<BTreeMap<ClassName, ClassHashes>> {
    let mut request = Encoder::new(Opcode::HashMethods);
    request.paths(test_dirs);
    worker.call(request)?.list(|reply| {
        let (class, rest) = (ClassName::new(&reply.string()?), reply.i64()?);
        let methods = reply.list(|reply| Ok((reply.string()?, reply.i64()?)))?;
        Ok((class, ClassHashes { rest, methods }))
    })
}
