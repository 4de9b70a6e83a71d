//! Large slices of zeros, for the transposition table and the evaluation cache.

use std::sync::atomic::AtomicU64;

#[cfg(target_family = "wasm")]
pub use boxed::Zeroed;
#[cfg(not(target_family = "wasm"))]
pub use mapped::Zeroed;

/// A type that may be made from zero bytes and needs no dropping.
///
/// # Safety
///
/// Both must be true of it, and its alignment must not exceed a page.
pub unsafe trait AllZeroIsValid {}

// SAFETY: an atomic integer is laid out as the integer.
unsafe impl<const N: usize> AllZeroIsValid for [AtomicU64; N] {}

#[cfg(not(target_family = "wasm"))]
mod mapped {
    use std::io;
    use std::marker::PhantomData;
    use std::ops::Deref;

    use memmap2::{MmapMut, MmapRaw};

    use super::AllZeroIsValid;

    /// A page-aligned slice straight from the system. It costs no time or memory until it is touched,
    /// and dropping it gives the memory back at once.
    pub struct Zeroed<T> {
        pages: MmapRaw,
        len: usize,
        items: PhantomData<T>,
    }

    impl<T: AllZeroIsValid> Zeroed<T> {
        pub fn new(len: usize) -> io::Result<Self> {
            let pages = MmapMut::map_anon(
                len.checked_mul(size_of::<T>()).ok_or(io::ErrorKind::OutOfMemory)?,
            )?;
            // Only a hint: huge pages spare a table of random accesses most of its TLB misses.
            #[cfg(target_os = "linux")]
            pages.advise(memmap2::Advice::HugePage).ok();
            Ok(Self { pages: pages.into(), len, items: PhantomData })
        }
    }

    impl<T: AllZeroIsValid> Deref for Zeroed<T> {
        type Target = [T];

        #[inline]
        fn deref(&self) -> &[T] {
            // SAFETY: the mapping is private, writable, page-aligned, holds `len` items that began as
            // zero bytes, and lives as long as `self`.
            unsafe { std::slice::from_raw_parts(self.pages.as_mut_ptr().cast(), self.len) }
        }
    }
}

/// WebAssembly cannot map pages.
#[cfg(target_family = "wasm")]
mod boxed {
    use std::io;
    use std::ops::Deref;

    use super::AllZeroIsValid;

    pub struct Zeroed<T>(Vec<T>);

    impl<T: AllZeroIsValid> Zeroed<T> {
        pub fn new(len: usize) -> io::Result<Self> {
            let mut items = Vec::new();
            items.try_reserve_exact(len)?;
            // SAFETY: `AllZeroIsValid` promises it.
            items.resize_with(len, || unsafe { std::mem::zeroed() });
            Ok(Self(items))
        }
    }

    impl<T> Deref for Zeroed<T> {
        type Target = [T];

        #[inline]
        fn deref(&self) -> &[T] {
            &self.0
        }
    }
}
