//! Chooses an instruction set at run time, so that one build runs on any machine.
//!
//! Hot code is generic over `Cpu` and enters it through `Cpu::run`. Whatever is inlined into
//! that call is compiled once per level.
#![allow(unsafe_code)]

use std::sync::LazyLock;

const VARIABLE: &str = "DAMELLO_CPU";

/// An instruction set. Holding a value proves that this machine has it.
pub(crate) trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `work`, which must be marked `#[inline(always)]` to be compiled for this level.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    /// The proof that AVX2 kernels may be called, at a level that includes them.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        None
    }
}

/// The baseline of the target architecture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// AVX2 and the bit instructions of the same generation.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    pub(crate) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline]
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `detect`, the only constructor, has found each of these features.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn avx2(self) -> Option<Avx2> {
        Some(self)
    }
}

/// The level that this process uses.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

/// `DAMELLO_CPU` holds something other than `portable` or `auto`.
#[derive(Debug, thiserror::Error)]
#[error("{VARIABLE} is '{0}'; it may be 'portable' or 'auto'")]
pub struct UnknownLevel(String);

impl Level {
    pub(crate) fn current() -> Self {
        static LEVEL: LazyLock<Level> =
            LazyLock::new(|| Level::requested().unwrap_or_else(|_| Level::best()));
        *LEVEL
    }

    fn requested() -> Result<Self, UnknownLevel> {
        let value = std::env::var_os(VARIABLE).unwrap_or_default();
        match value.to_string_lossy().to_lowercase().as_str() {
            "" | "auto" => Ok(Self::best()),
            "portable" => Ok(Self::Portable),
            other => Err(UnknownLevel(other.to_owned())),
        }
    }

    fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }
}

/// The name of the instruction set in use, or an error if `DAMELLO_CPU` names none.
pub fn level_name() -> Result<&'static str, UnknownLevel> {
    Ok(match Level::requested()? {
        Level::Portable => "portable",
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) => "avx2",
    })
}

/// Evaluates an expression with a variable bound to the [`Cpu`] of this process.
macro_rules! with_cpu {
    ($cpu:ident => $body:expr) => {
        match $crate::cpu::Level::current() {
            $crate::cpu::Level::Portable => {
                let $cpu = $crate::cpu::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::cpu::Level::Avx2($cpu) => $body,
        }
    };
}
pub(crate) use with_cpu;

/// Starts loading `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch has no effect that a program can observe.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}
