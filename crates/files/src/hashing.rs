//! Hashes of contents. Manifests and journals store them, so they must never change.

/// The number of hexadecimal digits in a key, which is 128 bits.
const KEY_DIGITS: usize = 32;

/// The BLAKE3 hash of some bytes, in hexadecimal.
pub fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

/// A short key for a list of parts. Two lists with the same concatenation get different keys.
pub fn hash_parts<P: AsRef<[u8]>>(parts: impl IntoIterator<Item = P>) -> String {
    let mut hasher = blake3::Hasher::new();
    for part in parts {
        let bytes = part.as_ref();
        hasher.update(&(bytes.len() as u64).to_le_bytes());
        hasher.update(bytes);
    }
    hasher.finalize().to_hex()[..KEY_DIGITS].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_depends_on_where_the_parts_are_split() {
        assert_eq!(hash_parts(["a", "b"]), "237238bc1341a057099f91fc90c2271e");
        assert_ne!(hash_parts(["ab", ""]), hash_parts(["a", "b"]));
    }
}
