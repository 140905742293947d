//! Written by fit.py. Change that script, and run it again.

use super::polynomial::{Fitted, polynomial};

impl Fitted for f32 {
    // The fit adds a relative error of at most 0.23 × 2^-24.
    #[inline(always)]
    fn exp_tail(r: Self) -> Self {
        polynomial!(r;
            0.49999997,
            0.16666543,
            0.041667502,
            0.008366537,
            0.0013864544
        )
    }

    // The fit adds a relative error of at most 0.02 × 2^-24.
    #[inline(always)]
    fn ln_tail(z: Self) -> Self {
        polynomial!(z;
            0.6666681,
            0.39972845,
            0.3000391
        )
    }

    // The fit adds a relative error of at most 0.68 × 2^-24.
    #[inline(always)]
    fn erf_tail(z: Self) -> Self {
        polynomial!(z;
            0.12837912,
            -0.37612325,
            0.11280175,
            -0.026711227,
            0.004917484,
            -0.00056312163
        )
    }

    // The fit adds a relative error of at most 0.83 × 2^-24.
    #[inline(always)]
    fn erfc_root(t: Self) -> Self {
        polynomial!(t;
            0.62976956,
            -0.41548905,
            0.0043726573,
            0.050559666,
            -0.003109723,
            -0.006292332,
            0.0018774081,
            -0.0001661443
        )
    }
}

impl Fitted for f64 {
    // The fit adds a relative error of at most 0.17 × 2^-53.
    #[inline(always)]
    fn exp_tail(r: Self) -> Self {
        polynomial!(r;
            0.5000000000000006,
            0.16666666666666605,
            0.04166666666657379,
            0.00833333333337899,
            0.0013888888932312128,
            0.00019841269743010032,
            2.480150452739985e-5,
            2.7557385323150744e-6,
            2.762629572837302e-7,
            2.5061004567596467e-8
        )
    }

    // The fit adds a relative error of at most 0.024 × 2^-53.
    #[inline(always)]
    fn ln_tail(z: Self) -> Self {
        polynomial!(z;
            0.6666666666666801,
            0.39999999998948227,
            0.285714288504985,
            0.22222187159860163,
            0.18184168935231426,
            0.15298392174196315,
            0.14953699391201922
        )
    }

    // The fit adds a relative error of at most 0.12 × 2^-53.
    #[inline(always)]
    fn erf_tail(z: Self) -> Self {
        polynomial!(z;
            0.12837916709551256,
            -0.3761263890318346,
            0.11283791670942667,
            -0.026866170642932893,
            0.00522397760494693,
            -0.0008548325882235476,
            0.00012055292359599278,
            -1.4924691639884045e-5,
            1.64469026433973e-6,
            -1.6204719599926238e-7,
            1.3704647606595172e-8,
            -7.768523110433657e-10
        )
    }

    // The fit adds a relative error of at most 0.2 × 2^-53.
    #[inline(always)]
    fn erfc_root(t: Self) -> Self {
        let slope = polynomial!(t;
            -0.41548532216164075,
            -0.09513450595449251,
            -0.007531861786375343,
            -0.00200529506687042,
            -0.002334700907018657,
            -8.626768999232953e-5,
            9.787717288064043e-6,
            -8.263734779942747e-6
        ) / polynomial!(t;
            1.0,
            0.23935918401247847,
            0.14309872253300526,
            0.02592873867146688,
            0.009226059397570978,
            0.0011199994027560353,
            0.00032850960907937634,
            2.476651496177967e-5,
            5.377343212065815e-6,
            3.842131772925674e-7
        );
        0.6297695139034098 + t * slope
    }
}
