//! A hash that can be summed, so that a set has one hash in whatever order it is met.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Digest(u128);

impl Digest {
    pub fn of(value: &impl Serialize) -> Digest {
        Digest::of_bytes(&postcard::to_stdvec(value).expect("plain data can be written to memory"))
    }

    pub fn of_bytes(bytes: &[u8]) -> Digest {
        let hash = blake3::hash(bytes);
        Digest(u128::from_le_bytes(std::array::from_fn(|at| hash.as_bytes()[at])))
    }
}

impl AddAssign for Digest {
    fn add_assign(&mut self, other: Digest) {
        self.0 = self.0.wrapping_add(other.0);
    }
}

impl Sum for Digest {
    fn sum<I: Iterator<Item = Digest>>(digests: I) -> Digest {
        Digest(digests.fold(0, |sum, digest| sum.wrapping_add(digest.0)))
    }
}
