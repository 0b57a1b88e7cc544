//! Eight costs at once, in the widest vector instructions that the processor has.
//!
//! Left to itself the compiler vectorises the shuffles poorly, and a search takes about twice as long. Every kind
//! gives the same bits, since none fuses a multiplication with an addition.

use std::array::from_fn;

pub(super) type Row = [f64; 8];

pub(super) trait Lanes: Copy {
    fn load(row: Row) -> Self;
    fn store(self) -> Row;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn mul(self, other: Self) -> Self;
    /// In each lane the one before it, and the one after it, going round.
    fn neighbours(self) -> [Self; 2];
    fn transposed(rows: [Self; 8]) -> [Self; 8];
    /// A bit for each lane that is less than the other's.
    fn less(self, other: Self) -> u8;
    fn least(self) -> f64;
}

/// Work that is compiled for each kind of [`Lanes`]. `run` and all that it calls should be inlined.
pub(super) trait Vectorised {
    type Output;

    fn run<L: Lanes>(self) -> Self::Output;
}

/// Does the work with the best kind of lanes.
#[inline]
pub(super) fn dispatch<W: Vectorised>(work: W) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    return x86::dispatch(work, true);
    #[cfg(not(target_arch = "x86_64"))]
    work.run::<Row>()
}

/// What the work gives with each kind of lanes that this processor has.
#[cfg(test)]
pub(super) fn with_each<W: Vectorised + Clone>(work: W) -> Vec<W::Output> {
    vec![
        #[cfg(target_arch = "x86_64")]
        x86::dispatch(work.clone(), false),
        dispatch(work.clone()),
        work.run::<Row>(),
    ]
}

/// Unlike `f64::min`, this is one instruction.
#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

impl Lanes for Row {
    #[inline(always)]
    fn load(row: Row) -> Self {
        row
    }

    #[inline(always)]
    fn store(self) -> Row {
        self
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        from_fn(|lane| lesser(self[lane], other[lane]))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        from_fn(|lane| if self[lane] > other[lane] { self[lane] } else { other[lane] })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        from_fn(|lane| self[lane] + other[lane])
    }

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        from_fn(|lane| self[lane] * other[lane])
    }

    #[inline(always)]
    fn neighbours(self) -> [Self; 2] {
        [from_fn(|lane| self[(lane + 7) % 8]), from_fn(|lane| self[(lane + 1) % 8])]
    }

    #[inline(always)]
    fn transposed(rows: [Self; 8]) -> [Self; 8] {
        from_fn(|row| from_fn(|lane| rows[lane][row]))
    }

    #[inline(always)]
    fn less(self, other: Self) -> u8 {
        (0..8).fold(0, |bits, lane| bits | u8::from(self[lane] < other[lane]) << lane)
    }

    #[inline(always)]
    fn least(self) -> f64 {
        self.into_iter().fold(f64::INFINITY, lesser)
    }
}

/// Its kinds of lanes are private, and only `dispatch` names them, once it has found their instructions.
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code)]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Lanes, Row, Vectorised};

    #[inline]
    pub fn dispatch<W: Vectorised>(work: W, may_use_avx512: bool) -> W::Output {
        #[target_feature(enable = "avx512f,avx512dq")]
        fn with_avx512<W: Vectorised>(work: W) -> W::Output {
            work.run::<Whole>()
        }

        #[target_feature(enable = "avx2")]
        fn with_avx2<W: Vectorised>(work: W) -> W::Output {
            work.run::<Halves>()
        }

        if may_use_avx512 && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512dq") {
            // SAFETY: the processor has these instructions.
            unsafe { with_avx512(work) }
        } else if is_x86_feature_detected!("avx2") {
            // SAFETY: likewise.
            unsafe { with_avx2(work) }
        } else {
            work.run::<Row>()
        }
    }

    macro_rules! methods {
        ($(fn $name:ident $parameters:tt -> $output:ty $body:block)*) => {$(
            #[inline(always)]
            fn $name $parameters -> $output {
                // SAFETY: this runs only beneath `dispatch`, and touches no memory. Any bits are a float or a vector.
                unsafe { $body }
            }
        )*};
    }

    #[derive(Clone, Copy)]
    struct Whole(__m512d);

    impl Lanes for Whole {
        methods! {
            fn load(row: Row) -> Self { Self(transmute::<Row, __m512d>(row)) }
            fn store(self) -> Row { transmute::<__m512d, Row>(self.0) }
            fn min(self, other: Self) -> Self { Self(_mm512_min_pd(self.0, other.0)) }
            fn max(self, other: Self) -> Self { Self(_mm512_max_pd(self.0, other.0)) }
            fn add(self, other: Self) -> Self { Self(_mm512_add_pd(self.0, other.0)) }
            fn mul(self, other: Self) -> Self { Self(_mm512_mul_pd(self.0, other.0)) }
            fn less(self, other: Self) -> u8 { _mm512_cmp_pd_mask::<_CMP_LT_OQ>(self.0, other.0) }
            fn least(self) -> f64 { _mm512_reduce_min_pd(self.0) }
            fn neighbours(self) -> [Self; 2] {
                let bits = _mm512_castpd_si512(self.0);
                let (before, after) = (_mm512_alignr_epi64::<7>(bits, bits), _mm512_alignr_epi64::<1>(bits, bits));
                [Self(_mm512_castsi512_pd(before)), Self(_mm512_castsi512_pd(after))]
            }
            fn transposed(rows: [Self; 8]) -> [Self; 8] {
                let mut rows = rows;
                for first in [0, 2, 4, 6] {
                    let (a, b) = (rows[first].0, rows[first + 1].0);
                    (rows[first].0, rows[first + 1].0) = (_mm512_unpacklo_pd(a, b), _mm512_unpackhi_pd(a, b));
                }
                for (first, second) in [(0, 2), (1, 3), (4, 6), (5, 7), (0, 4), (1, 5), (2, 6), (3, 7)] {
                    let (a, b) = (rows[first].0, rows[second].0);
                    rows[first].0 = _mm512_shuffle_f64x2::<0x88>(a, b);
                    rows[second].0 = _mm512_shuffle_f64x2::<0xdd>(a, b);
                }
                rows
            }
        }
    }

    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Halves(__m256d, __m256d);

    impl Lanes for Halves {
        methods! {
            fn load(row: Row) -> Self { let [low, high] = transmute::<Row, [__m256d; 2]>(row); Self(low, high) }
            fn store(self) -> Row { transmute::<[__m256d; 2], Row>([self.0, self.1]) }
            fn min(self, it: Self) -> Self { Self(_mm256_min_pd(self.0, it.0), _mm256_min_pd(self.1, it.1)) }
            fn max(self, it: Self) -> Self { Self(_mm256_max_pd(self.0, it.0), _mm256_max_pd(self.1, it.1)) }
            fn add(self, it: Self) -> Self { Self(_mm256_add_pd(self.0, it.0), _mm256_add_pd(self.1, it.1)) }
            fn mul(self, it: Self) -> Self { Self(_mm256_mul_pd(self.0, it.0), _mm256_mul_pd(self.1, it.1)) }
            fn less(self, other: Self) -> u8 {
                let low = _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_LT_OQ>(self.0, other.0));
                (low | _mm256_movemask_pd(_mm256_cmp_pd::<_CMP_LT_OQ>(self.1, other.1)) << 4) as u8
            }
            fn least(self) -> f64 {
                let four = _mm256_min_pd(self.0, self.1);
                let two = _mm_min_pd(_mm256_castpd256_pd128(four), _mm256_extractf128_pd::<1>(four));
                _mm_cvtsd_f64(_mm_min_pd(two, _mm_unpackhi_pd(two, two)))
            }
            fn neighbours(self) -> [Self; 2] {
                let Self(low, high) = self;
                let (inner, outer) = (_mm256_permute2f128_pd::<0x21>(low, high), _mm256_permute2f128_pd::<0x21>(high, low));
                [
                    Self(_mm256_shuffle_pd::<5>(outer, low), _mm256_shuffle_pd::<5>(inner, high)),
                    Self(_mm256_shuffle_pd::<5>(low, inner), _mm256_shuffle_pd::<5>(high, outer)),
                ]
            }
            fn transposed(rows: [Self; 8]) -> [Self; 8] {
                let rows = transmute::<[Self; 8], [[__m256d; 2]; 8]>(rows);
                let mut turned = rows;
                for (down, half) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    let (top, first) = (4 * down, 4 * half);
                    let (a, b, c, d) = (rows[top][half], rows[top + 1][half], rows[top + 2][half], rows[top + 3][half]);
                    let even = (_mm256_unpacklo_pd(a, b), _mm256_unpacklo_pd(c, d));
                    let odd = (_mm256_unpackhi_pd(a, b), _mm256_unpackhi_pd(c, d));
                    turned[first][down] = _mm256_permute2f128_pd::<0x20>(even.0, even.1);
                    turned[first + 1][down] = _mm256_permute2f128_pd::<0x20>(odd.0, odd.1);
                    turned[first + 2][down] = _mm256_permute2f128_pd::<0x31>(even.0, even.1);
                    turned[first + 3][down] = _mm256_permute2f128_pd::<0x31>(odd.0, odd.1);
                }
                transmute::<[[__m256d; 2]; 8], [Self; 8]>(turned)
            }
        }
    }
}
