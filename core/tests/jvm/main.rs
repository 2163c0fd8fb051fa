//! Workers and the gate, on real JVMs. The agent's jars must have been built.

mod gate;
mod project;
mod worker;
