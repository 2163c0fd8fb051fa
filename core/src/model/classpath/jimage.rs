//! Reads class files from `lib/modules`, the image of JDK 9 and later.
//!
//! The file holds a header, two hash tables, locations, strings, and then the content. Numbers are in the byte order
//! of the machine, except inside a location.

use std::ffi::CStr;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use flate2::read::ZlibDecoder;
use rustc_hash::FxHashMap;

use super::MAX_FILE_BYTES;

const MAGIC: u32 = 0xcafe_dada;
const HEADER_BYTES: u64 = 28;
const COMPRESSION_HEADER_BYTES: usize = 29;

// The attributes of a location.
const PACKAGE: usize = 2;
const BASE_NAME: usize = 3;
const EXTENSION: usize = 4;
const OFFSET: usize = 5;
const COMPRESSED_SIZE: usize = 6;
const SIZE: usize = 7;

pub struct Image {
    file: Mutex<File>,
    classes: FxHashMap<String, Extent>,
}

struct Extent {
    start: u64,
    length: u64,
    is_compressed: bool,
}

impl Image {
    pub fn open(path: &Path) -> Result<Image> {
        let mut file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        let classes = read_index(&mut file).with_context(|| format!("{} is damaged", path.display()))?;
        Ok(Image { file: Mutex::new(file), classes })
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        let extent = self.classes.get(name)?;
        let stored = {
            let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
            file.seek(SeekFrom::Start(extent.start)).ok()?;
            read_bytes(&mut file, extent.length)?
        };
        if !extent.is_compressed {
            return Some(stored);
        }
        let mut bytes = Vec::new();
        ZlibDecoder::new(stored.get(COMPRESSION_HEADER_BYTES..)?).take(MAX_FILE_BYTES).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }
}

fn read_index(file: &mut File) -> Option<FxHashMap<String, Extent>> {
    let header: Vec<u32> = words(&read_bytes(file, HEADER_BYTES)?).collect();
    let [MAGIC, _version, _flags, _count, table_length, location_bytes, string_bytes] = header[..] else { return None };
    let table_bytes = 4 * u64::from(table_length);
    let _redirects = read_bytes(file, table_bytes)?;
    let offsets = read_bytes(file, table_bytes)?;
    let locations = read_bytes(file, location_bytes.into())?;
    let strings = read_bytes(file, string_bytes.into())?;
    let content_start = file.stream_position().ok()?;

    let string = |offset: u64| CStr::from_bytes_until_nul(strings.get(offset as usize..)?).ok()?.to_str().ok();
    let mut classes = FxHashMap::default();
    for offset in words(&offsets) {
        let location = attributes(locations.get(offset as usize..)?)?;
        if let (Some(package), Some(base), Some("class")) =
            (string(location[PACKAGE]), string(location[BASE_NAME]), string(location[EXTENSION]))
        {
            let is_compressed = location[COMPRESSED_SIZE] != 0;
            let length = location[if is_compressed { COMPRESSED_SIZE } else { SIZE }];
            let start = content_start.checked_add(location[OFFSET])?;
            classes.insert([package, "/", base, ".class"].concat(), Extent { start, length, is_compressed });
        }
    }
    Some(classes)
}

/// Each attribute is a byte with its kind and its length, then a big-endian value. Kind 0 ends the list.
fn attributes(mut bytes: &[u8]) -> Option<[u64; 32]> {
    let mut values = [0; 32];
    loop {
        let (tag, rest) = bytes.split_first()?;
        let kind = usize::from(tag >> 3);
        if kind == 0 {
            return Some(values);
        }
        let (value, rest) = rest.split_at_checked(usize::from(tag & 7) + 1)?;
        values[kind] = value.iter().fold(0, |value, byte| value << 8 | u64::from(*byte));
        bytes = rest;
    }
}

fn words(bytes: &[u8]) -> impl Iterator<Item = u32> {
    bytes.as_chunks().0.iter().copied().map(u32::from_ne_bytes)
}

fn read_bytes(file: &mut File, length: u64) -> Option<Vec<u8>> {
    let mut bytes = (length <= MAX_FILE_BYTES).then(|| vec![0; length as usize])?;
    file.read_exact(&mut bytes).ok()?;
    Some(bytes)
}
