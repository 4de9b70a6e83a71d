/// Gives freed memory back to the system, and from now on each large block as it is freed. The GNU
/// allocator would keep them, and they would go on counting against a memory limit.
#[doc(hidden)]
pub fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;

        unsafe extern "C" {
            fn mallopt(option: c_int, value: c_int) -> c_int;
            fn malloc_trim(keep: usize) -> c_int;
        }
        const TRIM_THRESHOLD: c_int = -1;
        const MMAP_THRESHOLD: c_int = -3;
        const LARGE: c_int = 128 << 10;
        // SAFETY: these are the GNU C library's signatures. Both take the allocator's locks, and
        // neither touches a block that is in use.
        unsafe {
            mallopt(TRIM_THRESHOLD, LARGE);
            mallopt(MMAP_THRESHOLD, LARGE);
            malloc_trim(0);
        }
    }
}
