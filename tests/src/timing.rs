//! Times rivals in one run, taking turns, so that a noisy machine slows them alike.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// Rounds go on past the fewest while there is time.
const ROUNDS: RangeInclusive<usize> = 41..=401;
const TIME: Duration = Duration::from_secs(2);
/// Shorter than the scheduler's time slice, so that most turns are not interrupted.
const TURN: Duration = Duration::from_micros(300);

/// The median nanoseconds that one call of each rival takes.
pub fn race<const N: usize>(mut rivals: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut samples = [const { Vec::new() }; N];
    let start = Instant::now();
    for round in 0..*ROUNDS.end() {
        if round >= *ROUNDS.start() && start.elapsed() > TIME {
            break;
        }
        for (rival, samples) in rivals.iter_mut().zip(&mut samples) {
            // Intel's CPUs run wide vectors slowly at first. Without an untimed turn, whoever
            // follows scalar code takes up to a third longer.
            turn(rival);
            samples.push(turn(rival));
        }
    }
    samples.map(|mut samples| {
        samples.sort_by(f64::total_cmp);
        samples[samples.len() / 2]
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

/// Whether the command line has no filter, or one that is part of this row's `label`.
pub fn is_chosen(label: &str) -> bool {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    filter.is_none_or(|filter| label.contains(&filter))
}
