//! Each cost type's awkward weights, and how its answers compare with the oracle's.

use sunward::Cost;

use crate::oracle::Wide;

pub trait Weight: Cost {
    type Wide: Wide;
    /// From nothing to nearly all that the type holds.
    const MAGNITUDES: [Self; 5];
    /// The highest ceiling that a query takes.
    const HIGHEST: Self;

    fn small(value: u8) -> Self;
    fn widen(self) -> Self::Wide;
    /// `None` for what counts as an overflow.
    fn narrow(wide: Self::Wide) -> Option<Self>;
    /// Equal, rounding aside.
    fn agrees(a: Self::Wide, b: Self::Wide) -> bool;
}

macro_rules! integers {
    ($($int:ty),*) => {$(
        impl Weight for $int {
            type Wide = u128;
            const MAGNITUDES: [Self; 5] = [0, 1, Self::MAX.isqrt(), Self::MAX / 16, Self::MAX / 2];
            const HIGHEST: Self = Self::MAX;

            fn small(value: u8) -> Self {
                value as Self
            }
            fn widen(self) -> u128 {
                self as u128
            }
            fn narrow(wide: u128) -> Option<Self> {
                Self::try_from(wide).ok().filter(|&cost| cost < Self::MAX - 1)
            }
            fn agrees(a: u128, b: u128) -> bool {
                a == b
            }
        }
    )*};
}

macro_rules! floats {
    ($($float:ty: $largest:expr, $rounding:expr);*) => {$(
        impl Weight for $float {
            type Wide = f64;
            const MAGNITUDES: [Self; 5] = [0.0, 1e-17, 1.0, 1e17, $largest];
            const HIGHEST: Self = Self::MAX;

            fn small(value: u8) -> Self {
                value.into()
            }
            fn widen(self) -> f64 {
                self.into()
            }
            fn narrow(wide: f64) -> Option<Self> {
                Some(wide as Self)
            }
            fn agrees(a: f64, b: f64) -> bool {
                (a - b).abs() <= $rounding * a.max(b)
            }
        }
    )*};
}

integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
floats!(f32: 1e30, 1e-5; f64: 1e300, 1e-12);
