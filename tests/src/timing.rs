//! Times rivals in one run, taking turns, so that a noisy machine slows them alike.

use std::time::{Duration, Instant};

const ROUNDS: usize = 401;
/// Shorter than the scheduler's time slice, so that most turns are not interrupted.
const TURN: Duration = Duration::from_micros(300);

/// The median nanoseconds that one call of each rival takes.
pub fn race<const N: usize>(mut rivals: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut samples = [[0.0; ROUNDS]; N];
    for round in 0..ROUNDS {
        for (rival, samples) in rivals.iter_mut().zip(&mut samples) {
            samples[round] = turn(rival);
        }
    }
    samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[ROUNDS / 2]
    })
}

/// Reads the clock after every call, so a call should last microseconds or more.
fn turn(rival: &mut dyn FnMut()) -> f64 {
    let start = Instant::now();
    let mut calls = 0.0;
    loop {
        rival();
        calls += 1.0;
        let elapsed = start.elapsed();
        if elapsed >= TURN {
            return elapsed.as_secs_f64() * 1e9 / calls;
        }
    }
}
