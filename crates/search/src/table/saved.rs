//! The form in which a large dense table is kept between runs.
//!
//! All numbers are in the machine's byte order, and are `u64`s except for the planes:
//!
//! 1. the number of layers;
//! 2. for each layer: its size, how many of its members are listed, and their slots;
//! 3. the planes of each word, as `u128`s;
//! 4. the BLAKE3 hash of the key followed by all of the above.

use std::io::{self, Read, Write};

use fewest_task::Cancel;

use crate::table::dense::{Contents, Distances};
use crate::table::dense_plan::DensePlan;
use crate::table::slot::Slot;

/// Part of the key, so that a table in another form is never opened. Raise it when the form changes.
const VERSION: u32 = 1;
/// The hexadecimal digits of the hash that a key keeps.
const KEY_DIGITS: usize = 32;
/// No table has more layers, so a damaged count cannot make a reader go on for ever.
const MAX_LAYERS: u64 = u16::MAX as u64;
/// How much is read or written between two looks at the cancel flag.
const CHUNK_BYTES: usize = 16 << 20;

/// The name that a table is saved under, which is a hash of all that decides its bytes.
pub(super) fn key(plan: &DensePlan) -> String {
    // Any change to this text, or to how its parts are debug-printed, loses every saved table.
    // The version's bytes stand for the machine's byte order too.
    let identity = format!(
        "{:?} {} Space {{ stock: {:?}, origins: {:?}, inward: {:?} }}{}",
        VERSION.to_ne_bytes(),
        plan.list_limit,
        plan.space.tile_set,
        plan.space.origins,
        plan.space.inward,
        plan.layout.key_suffix(),
    );
    let hash = blake3::hash(identity.as_bytes()).to_hex();
    format!("v{VERSION}-{}", &hash[..KEY_DIGITS])
}

/// Writes a table of codes to `sink`. A table of whole distances cannot be saved.
pub(super) fn save(
    contents: &Contents,
    key: &str,
    sink: &mut dyn Write,
    cancel: &Cancel,
) -> io::Result<()> {
    let Distances::Coded { codes, small_layers } = &contents.distances else {
        return Err(io::ErrorKind::Unsupported.into());
    };
    let mut writer = Hashed::new(sink, key, cancel);
    writer.write(&[contents.layer_sizes.len() as u64])?;
    for (&size, members) in contents.layer_sizes.iter().zip(small_layers) {
        writer.write(&[size, members.len() as u64])?;
        writer.write(members)?;
    }
    writer.write(codes)?;
    writer.stream.write_all(writer.hasher.finalize().as_bytes())
}

/// Reads what [`save`] wrote. Fails if it is cut short, damaged, or was saved under another key.
pub(super) fn load(
    plan: &DensePlan,
    key: &str,
    source: &mut dyn Read,
    cancel: &Cancel,
) -> io::Result<Contents> {
    let mut reader = Hashed::new(source, key, cancel);
    let mut layer_sizes = Vec::new();
    let mut small_layers = Vec::new();
    let layer_count = reader.read_u64()?.min(MAX_LAYERS);
    for _ in 0..layer_count {
        layer_sizes.push(reader.read_u64()?);
        // The hash has not been checked yet, so a length must not be trusted with memory.
        let listed = reader.read_u64()?.min(plan.list_limit);
        let mut members = vec![Slot(0); listed as usize];
        reader.read(&mut members)?;
        small_layers.push(members);
    }
    let mut codes = vec![0u128; plan.plane_word_count()];
    reader.read(&mut codes)?;

    // Asking for one byte more than the hash shows whether anything follows it.
    let mut stored_hash = Vec::new();
    reader.stream.take(blake3::OUT_LEN as u64 + 1).read_to_end(&mut stored_hash)?;
    if reader.hasher.finalize() != *stored_hash.as_slice() {
        return Err(io::ErrorKind::InvalidData.into());
    }
    Ok(Contents { layer_sizes, distances: Distances::Coded { codes, small_layers } })
}

/// A reader or writer that hashes all that passes through it, and fails once it is cancelled.
struct Hashed<'a, Stream> {
    stream: Stream,
    hasher: blake3::Hasher,
    cancel: &'a Cancel,
}

impl<'a, Stream> Hashed<'a, Stream> {
    fn new(stream: Stream, key: &str, cancel: &'a Cancel) -> Self {
        let mut hasher = blake3::Hasher::new();
        hasher.update(key.as_bytes());
        Self { stream, hasher, cancel }
    }
}

impl<Stream: Write> Hashed<'_, Stream> {
    fn write<T: bytemuck::Pod>(&mut self, values: &[T]) -> io::Result<()> {
        for chunk in bytemuck::cast_slice(values).chunks(CHUNK_BYTES) {
            self.cancel.check().map_err(io::Error::other)?;
            self.hasher.update(chunk);
            self.stream.write_all(chunk)?;
        }
        Ok(())
    }
}

impl<Stream: Read> Hashed<'_, Stream> {
    fn read<T: bytemuck::Pod>(&mut self, values: &mut [T]) -> io::Result<()> {
        for chunk in bytemuck::cast_slice_mut(values).chunks_mut(CHUNK_BYTES) {
            self.cancel.check().map_err(io::Error::other)?;
            self.stream.read_exact(chunk)?;
            self.hasher.update(chunk);
        }
        Ok(())
    }

    fn read_u64(&mut self) -> io::Result<u64> {
        let mut value = [0];
        self.read(&mut value)?;
        Ok(value[0])
    }
}
