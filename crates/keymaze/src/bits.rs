//! Words as sets of bits.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// The indices of the bits that are set, from the lowest.
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// A bit for each of up to 64 bytes that is one of `wanted`.
#[inline(always)]
pub(crate) fn matching_bytes<S: Simd>(simd: S, bytes: &[u8], wanted: [u8; 2]) -> u64 {
    if bytes.len() < 64 {
        return bytes.iter().rev().fold(0, |bits, byte| bits << 1 | u64::from(wanted.contains(byte)));
    }
    let bytes = u8x64::from_slice(simd, bytes);
    (bytes.simd_eq(wanted[0]) | bytes.simd_eq(wanted[1])).to_bitmask()
}
