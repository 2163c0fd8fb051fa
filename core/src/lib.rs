//! unitgen's engine. It knows neither Maven nor JNI, and never loads the user's code.

pub mod gate;
pub mod generate;
pub mod model;
pub mod run;
pub mod store;
pub mod testfile;
pub mod worker;
