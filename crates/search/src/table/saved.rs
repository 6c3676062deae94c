//! The stored form of a large dense table.
//!
//! In the machine's byte order: the number of layers; for each its size, how many members are
//! listed, and their slots; the code words; and last the BLAKE3 hash of the key and all of that.

use std::io::{self, Read, Write};

use super::dense::{Dense, Depths};
use super::layout::Slot;

/// Part of the key, so a table in another form is never opened. Raise it when the layout changes.
const VERSION: u32 = 1;

impl Dense {
    pub fn key(&self, list_limit: u64) -> String {
        let identity = format!("{:?} {list_limit} {:?}", VERSION.to_ne_bytes(), self.space);
        format!("v{VERSION}-{}", &blake3::hash(identity.as_bytes()).to_hex()[..32])
    }

    pub fn save(&self, key: &str, layers: &[u64], sink: &mut dyn Write) -> io::Result<()> {
        let Depths::Coded { words, small_layers } = &self.depths else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        let mut hasher = blake3::Hasher::new();
        hasher.update(key.as_bytes());
        let mut put = |bytes: &[u8]| {
            hasher.update(bytes);
            sink.write_all(bytes)
        };
        put(&(layers.len() as u64).to_ne_bytes())?;
        for (&count, members) in layers.iter().zip(small_layers) {
            put(bytemuck::cast_slice(&[count, members.len() as u64]))?;
            put(bytemuck::cast_slice(members))?;
        }
        put(bytemuck::cast_slice(words))?;
        sink.write_all(hasher.finalize().as_bytes())
    }

    /// Fills the table from `source` and returns its layers, unless anything is amiss.
    pub fn load(&mut self, key: &str, list_limit: u64, source: &mut dyn Read) -> Option<Vec<u64>> {
        let mut hasher = blake3::Hasher::new();
        hasher.update(key.as_bytes());
        let mut take = |bytes: &mut [u8]| {
            source.read_exact(bytes).ok()?;
            hasher.update(bytes);
            Some(())
        };
        let mut depths = [0u64];
        take(bytemuck::cast_slice_mut(&mut depths))?;
        let (mut layers, mut small_layers) = (Vec::new(), Vec::new());
        for _ in 0..depths[0].min(u16::MAX.into()) {
            let mut sizes = [0u64; 2];
            take(bytemuck::cast_slice_mut(&mut sizes))?;
            let mut members = vec![Slot(0); sizes[1].min(list_limit) as usize];
            take(bytemuck::cast_slice_mut(&mut members))?;
            layers.push(sizes[0]);
            small_layers.push(members);
        }
        let mut words = vec![0u128; self.layout.words() * self.planes];
        take(bytemuck::cast_slice_mut(&mut words))?;
        let mut checksum = Vec::new();
        source.take(33).read_to_end(&mut checksum).ok()?;
        (hasher.finalize() == *checksum.as_slice()).then(|| {
            self.depths = Depths::Coded { words, small_layers };
            layers
        })
    }
}
