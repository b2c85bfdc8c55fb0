//! Grows the wasm memory in steps that get larger. The standard allocator asks for 64 kB at a time,
//! and each request costs the browser time in line with all the memory so far.
#![expect(unsafe_code, reason = "an allocator can't be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Bytes kept ready for each 64 kB page that the memory has: a sixteenth.
const SPARE_FOR_A_PAGE: usize = 4096;

struct GrowingAhead {
    /// The size of the memory after it last grew.
    pages: AtomicUsize,
}

#[global_allocator]
static ALLOCATOR: GrowingAhead = GrowingAhead { pages: AtomicUsize::new(0) };

impl GrowingAhead {
    /// A wasm memory never shrinks, so a block that is freed at once stays ready for later ones.
    #[inline(never)]
    fn keep_ahead(&self) {
        let pages = memory_size::<0>();
        if pages == self.pages.load(Relaxed) {
            return;
        }
        let Ok(layout) = Layout::array::<u8>(pages * SPARE_FOR_A_PAGE) else { return };
        // SAFETY: the memory has a page, so the size is not zero. The block is freed as it was made.
        unsafe {
            let spare = std::hint::black_box(System.alloc(layout));
            if !spare.is_null() {
                System.dealloc(spare, layout);
            }
        }
        self.pages.store(memory_size::<0>(), Relaxed);
    }
}

// SAFETY: every call is passed on to `System` unchanged.
unsafe impl GlobalAlloc for GrowingAhead {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = unsafe { System.alloc(layout) };
        self.keep_ahead();
        block
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let block = unsafe { System.realloc(block, layout, size) };
        self.keep_ahead();
        block
    }
}
