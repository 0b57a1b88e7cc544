//! Hints that make large arrays faster. None of them changes a result.
//!
//! Shared with Sunward's other crates, and no part of the public API.

/// An empty vector with room for `capacity` items, on huge pages where the system offers them.
///
/// Random access to tens of megabytes otherwise spends much of its time translating addresses, and
/// filling them much of its time in page faults.
pub fn large_vec<T>(capacity: usize) -> Vec<T> {
    let mut vec = Vec::new();
    reserve_large(&mut vec, capacity);
    vec
}

/// Makes a vector into a [`large_vec`] of at least this capacity.
pub fn reserve_large<T>(vec: &mut Vec<T>, capacity: usize) {
    vec.reserve_exact(capacity.saturating_sub(vec.len()));
    ask_for_huge_pages(vec);
}

/// A fresh vector of zeros as a [`large_vec`], which the system still provides only where it is touched.
pub fn lazily_large<T>(mut zeros: Vec<T>) -> Vec<T> {
    ask_for_huge_pages(&mut zeros);
    zeros
}

/// `vec![value; len]`, as a [`large_vec`].
pub fn filled<T: Clone>(value: T, len: usize) -> Vec<T> {
    let mut vec = large_vec(len);
    vec.resize(len, value);
    vec
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn ask_for_huge_pages<T>(vec: &mut Vec<T>) {
    const PAGE: usize = 4 << 10;
    let (start, bytes) = (vec.as_mut_ptr().cast::<u8>(), vec.capacity() * size_of::<T>());
    // Advice on only part of an allocation would split its mapping, and the allocator could then no
    // longer grow it without copying.
    let before = start.addr() % PAGE;
    if bytes >= 2 << 20 {
        // SAFETY: the range is the pages that the vector lies on, and this advice changes neither their
        // contents nor their validity. If it is refused, nothing happens.
        unsafe { libc::madvise(start.wrapping_sub(before).cast(), before + bytes, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut Vec<T>) {}

/// Starts fetching `items[index]` into the cache. An index out of range is harmless.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
pub fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and never faults, whatever the address. Every x86-64 has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch(_address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
}
