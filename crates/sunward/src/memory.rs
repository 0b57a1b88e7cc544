//! Hints that make large arrays faster. None of them changes a result.
//!
//! Shared with Sunward's other crates, and no part of the public API.

/// An empty vector with room for `capacity` items, on huge pages where the system offers them.
///
/// Random access to tens of megabytes otherwise spends much of its time translating addresses, and
/// filling them much of its time in page faults.
pub fn large_vec<T>(capacity: usize) -> Vec<T> {
    let mut vec = Vec::with_capacity(capacity);
    ask_for_huge_pages(vec.spare_capacity_mut());
    vec
}

/// `vec![value; len]`, as a [`large_vec`].
pub(crate) fn filled<T: Clone>(value: T, len: usize) -> Vec<T> {
    let mut vec = large_vec(len);
    vec.resize(len, value);
    vec
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `memory`, and this advice changes neither its contents nor its
        // validity. If it is refused, nothing happens.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut [T]) {}

/// Starts fetching `items[index]` into the cache. An index out of range is harmless.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and never faults, whatever the address. Every x86-64 has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}
