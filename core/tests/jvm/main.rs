//! Workers and the gate, on real JVMs. The agent's jars must have been built.

mod contracts;
mod gate;
mod mutants;
mod project;
mod worker;
