//! The bytes between the core and a worker: frames of big-endian values, with strings in UTF-8.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};

/// The numbers are those of the table in the agent's `Worker`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Opcode {
    Start = 0,
    OpenMutants = 40,
    ListMethods = 41,
    RecordClass = 42,
    ProtectFiles = 43,
    TryMutant = 44,
    DropWarmLife = 45,
    OpenSwaps = 46,
    Compile = 20,
    PrepareTests = 21,
    RunTests = 22,
    KillMutants = 23,
    Target = 10,
    Explore = 11,
    Replay = 12,
    Observe = 13,
    ObserveAfresh = 14,
    ListMutants = 60,
    HashMethods = 61,
    ListAllocations = 62,
}

const LENGTH_BYTES: usize = 4;

/// One request.
#[derive(Debug, Clone)]
pub struct Encoder {
    bytes: Vec<u8>,
}

impl Encoder {
    pub fn new(opcode: Opcode) -> Encoder {
        let mut encoder = Encoder { bytes: vec![0; LENGTH_BYTES] };
        encoder.u8(opcode as u8);
        encoder
    }

    pub fn u8(&mut self, value: u8) -> &mut Self {
        self.put(&[value])
    }

    pub fn i32(&mut self, value: i32) -> &mut Self {
        self.put(&value.to_be_bytes())
    }

    pub fn i64(&mut self, value: i64) -> &mut Self {
        self.put(&value.to_be_bytes())
    }

    pub fn f64(&mut self, value: f64) -> &mut Self {
        self.put(&value.to_be_bytes())
    }

    pub fn bool(&mut self, value: bool) -> &mut Self {
        self.u8(value.into())
    }

    /// A length or an index, which Java reads with `i32()`.
    pub fn count(&mut self, value: usize) -> &mut Self {
        self.i32(value as i32)
    }

    pub fn string(&mut self, value: &str) -> &mut Self {
        self.count(value.len()).put(value.as_bytes())
    }

    pub fn strings(&mut self, values: &[impl AsRef<str>]) -> &mut Self {
        values.iter().fold(self.count(values.len()), |encoder, value| encoder.string(value.as_ref()))
    }

    /// Java reads them with `strings()`.
    pub fn paths(&mut self, paths: &[impl AsRef<Path>]) -> &mut Self {
        self.strings(&paths.iter().map(|path| path.as_ref().to_string_lossy()).collect::<Vec<_>>())
    }

    pub(super) fn into_frame(mut self) -> Vec<u8> {
        let length = (self.bytes.len() - LENGTH_BYTES) as u32;
        self.bytes[..LENGTH_BYTES].copy_from_slice(&length.to_be_bytes());
        self.bytes
    }

    fn put(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend_from_slice(bytes);
        self
    }
}

/// One reply.
#[derive(Debug)]
pub struct Decoder {
    bytes: Vec<u8>,
    position: usize,
}

impl Decoder {
    pub(super) fn read_frame(pipe: &mut impl Read) -> io::Result<Decoder> {
        let mut length = [0; LENGTH_BYTES];
        pipe.read_exact(&mut length)?;
        let mut bytes = vec![0; u32::from_be_bytes(length) as usize];
        pipe.read_exact(&mut bytes)?;
        Ok(Decoder { bytes, position: 0 })
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_be_bytes)
    }

    pub fn i32(&mut self) -> Result<i32> {
        self.array().map(i32::from_be_bytes)
    }

    pub fn i64(&mut self) -> Result<i64> {
        self.array().map(i64::from_be_bytes)
    }

    pub fn f64(&mut self) -> Result<f64> {
        self.array().map(f64::from_be_bytes)
    }

    pub fn bool(&mut self) -> Result<bool> {
        Ok(self.u8()? != 0)
    }

    /// A length or an index, which Java wrote with `i32()`.
    pub fn count(&mut self) -> Result<usize> {
        usize::try_from(self.i32()?).context("a worker's reply holds a negative count")
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.count()?;
        Ok(str::from_utf8(self.take(length)?)?.to_owned())
    }

    pub fn strings(&mut self) -> Result<Vec<String>> {
        self.list(Decoder::string)
    }

    /// A count, then that many items.
    pub fn list<T, C: FromIterator<T>>(&mut self, mut item: impl FnMut(&mut Decoder) -> Result<T>) -> Result<C> {
        (0..self.count()?).map(|_| item(self)).collect()
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into()?)
    }

    fn take(&mut self, length: usize) -> Result<&[u8]> {
        let taken = self.bytes[self.position..].get(..length).context("a worker's reply ends too early")?;
        self.position += length;
        Ok(taken)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn decoder(encoder: Encoder) -> Decoder {
        let mut decoder = Decoder::read_frame(&mut encoder.into_frame().as_slice()).unwrap();
        assert_eq!(decoder.u8().unwrap(), Opcode::Start as u8);
        decoder
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn values_survive_a_round_trip(small: i32, bits: u64, flag: bool, texts: Vec<String>) {
            let mut encoder = Encoder::new(Opcode::Start);
            encoder.i32(small).strings(&texts).i64(bits as i64).f64(f64::from_bits(bits)).bool(flag);
            let mut decoder = decoder(encoder);
            prop_assert_eq!(decoder.i32().unwrap(), small);
            prop_assert_eq!(decoder.strings().unwrap(), texts);
            prop_assert_eq!(decoder.i64().unwrap(), bits as i64);
            prop_assert_eq!(decoder.f64().unwrap().to_bits(), bits);
            prop_assert_eq!(decoder.bool().unwrap(), flag);
            prop_assert!(decoder.u8().is_err());
        }

        #[test]
        fn a_string_without_its_bytes_is_an_error(length in any::<i32>().prop_filter("empty", |n| *n != 0)) {
            let mut encoder = Encoder::new(Opcode::Start);
            encoder.i32(length);
            prop_assert!(decoder(encoder).string().is_err());
        }
    }
}
